//! moonpad's own versions of the projects that come with Codea, which programs depend on and do not publish.

use std::path::Path;

use super::{Node, Project, Tab};
use crate::syntax::{Ast, Binding};

/// A project, a word that the programs which need it have, and the globals that they take from it.
const IMPLIED: [(&str, &str, &[&str]); 3] = [
    ("Cameras", "craft.", &["OrbitViewer", "FirstPersonViewer"]),
    ("Block Library", ".voxels", &["blocks"]),
    ("Voxel Player", ".voxels", &["BasicPlayer"]),
];

macro_rules! tabs {
    ($($name:literal),+) => {
        &[$(($name, include_str!(concat!($name, ".lua")))),+]
    };
}

type Tabs = &'static [(&'static str, &'static str)];

/// Each project's name, the projects that it depends on, and its tabs.
const PROJECTS: [(&str, &[&str], Tabs); 5] = [
    ("Touches", &[], tabs!("Touches")),
    ("Cameras", &["Touches"], tabs!("OrbitViewer", "FirstPersonViewer")),
    ("UI", &["Touches"], tabs!("Panel", "Widgets")),
    ("Block Library", &[], tabs!("PlainBlocks", "ShapedBlocks", "ActiveBlocks", "Blocks")),
    ("Voxel Player", &["Touches", "Cameras", "UI"], tabs!("PlayerControls", "BasicPlayer")),
];

pub(super) fn project(name: &str) -> Option<Project> {
    let (name, needs, tabs) = PROJECTS.into_iter().find(|(own, ..)| own.eq_ignore_ascii_case(name))?;
    let folder = Path::new("moonpad").join(name);
    let tab = |&(name, source): &(&str, &str)| Tab {
        name: name.into(),
        source: source.replace('\r', ""),
        first_line: 1,
        path: folder.join(format!("{name}.lua")),
    };
    let mut project = Project { tabs: tabs.iter().map(tab).collect(), ..Project::empty(name, Node::empty(&folder)) };
    project.info.insert("Dependencies".into(), needs.iter().map(|&need| need.into()).collect::<Vec<_>>().into());
    Some(project)
}

/// The projects whose globals the tabs use and do not define, each after those that it depends on.
pub(super) fn implied(tabs: &[Tab]) -> Vec<&'static str> {
    let is_needed = |word: &str, globals| tabs.iter().any(|tab| tab.source.contains(word)) && lacks(tabs, globals);
    let needed: Vec<&str> =
        IMPLIED.iter().filter(|(_, word, globals)| is_needed(word, globals)).map(|it| it.0).collect();
    let needs = PROJECTS.iter().filter(|(name, ..)| needed.contains(name)).flat_map(|(_, needs, _)| needs.iter());
    let all: Vec<&str> = needs.chain(&needed).copied().collect();
    PROJECTS.iter().map(|(name, ..)| *name).filter(|name| all.contains(name)).collect()
}

/// Whether the tabs use one of the globals, and define none.
fn lacks(tabs: &[Tab], globals: &[&str]) -> bool {
    let mentioning = tabs.iter().filter(|tab| globals.iter().any(|name| tab.source.contains(name)));
    let (mut is_used, mut is_defined) = (false, false);
    for ast in mentioning.filter_map(|tab| Ast::new(tab.source.clone())) {
        for (name, _) in
            ast.root().names().filter(|(name, binding)| *binding == Binding::Global && globals.contains(&name.text()))
        {
            *if name.is_assigned() { &mut is_defined } else { &mut is_used } = true;
        }
    }
    is_used && !is_defined
}
