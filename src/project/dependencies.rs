//! The other projects that `Info.plist` names.

use super::layout::Layout;
use super::{LoadError, Node, Project, Tab, caseless};
use super::{bundled, info};

pub(super) const MAX_DEPENDENCIES: usize = 200;

/// Loads what `project` needs from its `Dependencies` folder or from `beside`, and puts their tabs before its own.
/// `opened` is the folder or zip that the user named.
pub(super) fn attach(project: &mut Project, beside: &[Node], opened: &Node) -> Result<(), LoadError> {
    let mut search = Search { opened, seen: vec![caseless(&project.name)], found: Vec::new(), warnings: Vec::new() };
    search.add_needs_of(project, beside)?;
    project.tabs.splice(0..0, search.found.iter().flat_map(library_tabs));
    project.warnings.append(&mut search.warnings);
    project.dependencies = search.found;
    attach_implied(project);
    Ok(())
}

/// A pasted listing has no `Info.plist`, so it is given those of Codea's projects that it plainly uses.
pub(super) fn attach_implied(project: &mut Project) {
    let is_absent = |name: &&str| project.dependencies.iter().all(|library| !library.name.eq_ignore_ascii_case(name));
    let libraries: Vec<Project> =
        bundled::implied(&project.tabs).into_iter().filter(is_absent).filter_map(bundled::project).collect();
    project.tabs.splice(0..0, libraries.iter().flat_map(library_tabs));
    project.dependencies.splice(0..0, libraries);
}

struct Search<'a> {
    opened: &'a Node,
    seen: Vec<String>,
    found: Vec<Project>,
    warnings: Vec<String>,
}

impl Search<'_> {
    fn add_needs_of(&mut self, project: &Project, beside: &[Node]) -> Result<(), LoadError> {
        let places: Vec<Node> = project.files.child("Dependencies").into_iter().chain(beside.iter().cloned()).collect();
        for key in info::strings(&project.info, "Dependencies") {
            let (collection, name) = info::split_key(&key);
            if self.seen.contains(&caseless(name)) {
                continue;
            }
            if self.seen.len() > MAX_DEPENDENCIES {
                return Err(LoadError::TooManyDependencies);
            }
            self.seen.push(caseless(name));
            let Some(layout) = places.iter().find_map(|place| find(place, collection, name)) else {
                if let Some(library) = bundled::project(name) {
                    self.add_needs_of(&library, &places)?;
                    self.found.push(library);
                    continue;
                }
                self.warnings.push(format!(
                    "{} depends on \"{key}\", which is neither beside it nor in its Dependencies folder",
                    project.name
                ));
                continue;
            };
            let mut library = Project::from_layout(&layout)?;
            name.clone_into(&mut library.name);
            if !layout.root.path().starts_with(self.opened.path()) {
                self.take_from_outside(&mut library);
            }
            self.add_needs_of(&library, &places)?;
            self.warnings.append(&mut library.warnings);
            self.found.push(library);
        }
        Ok(())
    }

    /// A downloaded project chooses its dependencies' names, so this may be any of the user's folders.
    fn take_from_outside(&mut self, library: &mut Project) {
        let folder = library.files.path().display();
        let mut warning = format!("the dependency \"{}\" is taken from outside the project, at {folder}", library.name);
        if !library.files.has_extension("codea") && !info::lists_tabs(&library.info) {
            library.files = library.files.tabs_and_media(&library.tab_folder);
            warning += "; that is not plainly a Codea project, so only its tabs, pictures, sounds and shaders are open";
        }
        self.warnings.push(warning);
    }
}

fn find(place: &Node, collection: &str, name: &str) -> Option<Layout> {
    let collections = [Some(place.clone()), place.child(collection), place.child(&format!("{collection}.collection"))];
    let folders = collections.into_iter().flatten().flat_map(|at| [at.child(&format!("{name}.codea")), at.child(name)]);
    folders.flatten().find_map(|folder| Layout::find(&folder).ok())
}

fn library_tabs(library: &Project) -> impl Iterator<Item = Tab> {
    let tabs = library.tabs.iter().filter(|tab| !tab.is_main());
    tabs.map(|tab| Tab { name: format!("{}/{}", library.name, tab.name), ..tab.clone() })
}
