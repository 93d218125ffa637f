//! Which files a project's source may be naming.

use std::collections::BTreeSet;

use crate::dialect::lexer::{Kind, Token, code_tokens};
use crate::project::{Project, split_extension};
use crate::storage::packs::fold;
use crate::storage::{AssetKind, split_scale};
use crate::voxels::file::{TERRAIN_ENDING, VOLUME_ENDING};

/// Every name here is folded, so that `"Planet Cute"` and `Planet_Cute` are one.
#[derive(Default)]
pub struct Usage {
    /// All names and strings.
    words: BTreeSet<String>,
    /// Only the strings, and the names in keys such as `asset.documents.Ship`.
    literals: BTreeSet<String>,
    /// A possible pack, and the start of a name in it that the program goes on to complete.
    beginnings: BTreeSet<(String, String)>,
}

impl Usage {
    pub fn of(project: &Project) -> Self {
        let mut usage = Self::default();
        for tab in &project.tabs {
            let tokens = code_tokens(&tab.source);
            (0..tokens.len()).for_each(|index| usage.note(&tokens[index..]));
        }
        usage
    }

    /// Looks at the first of the tokens.
    fn note(&mut self, tokens: &[Token]) {
        let text = |index: usize| tokens.get(index).map_or("", |token| token.text.trim_matches(['"', '\'']));
        let is_string = |index: usize| tokens.get(index).is_some_and(|token| token.kind == Kind::String);
        let beginning = match (tokens[0].kind, text(0).split_once(':')) {
            (Kind::String, Some((pack, name))) => match name.split_once('%') {
                Some((start, _)) => Some((pack, start)),
                None => (text(1) == ".." || name.is_empty()).then_some((pack, name)),
            },
            (Kind::String, None) => Some((text(0), "")),
            (Kind::Name, _) if matches!(text(1), ".." | "[") && is_string(2) => {
                (text(3) == "..").then(|| (text(0), text(2)))
            }
            (Kind::Name, _) => (text(1) != "." || text(2) == "all").then(|| (text(0), "")),
            _ => return,
        };
        self.beginnings.extend(beginning.map(|(pack, start)| (fold(pack), fold(start))));
        self.words.extend(text(0).split([':', '/']).map(fold));
        if is_string(0) {
            self.literals.extend(text(0).split([':', '/']).map(fold));
        } else if text(0) == "asset" {
            let fields = (1..).step_by(2).take_while(|&index| text(index) == ".");
            self.literals.extend(fields.map(|index| fold(text(index + 1))));
        }
    }

    /// Whether a string or an asset key names the file, or begins a name that is computed. A variable does not count.
    pub fn refers_to(&self, file_name: &str) -> bool {
        let (stem, _, extension) = split_scale(file_name);
        let names = [file_name, stem, &format!("{stem}.{extension}")].map(fold);
        let begins =
            |(pack, start): &(String, String)| !start.is_empty() && !pack.is_empty() && names[0].starts_with(start);
        names.iter().any(|name| self.literals.contains(name)) || self.beginnings.iter().any(begins)
    }

    pub fn names_pack(&self, pack: &str) -> bool {
        self.words.contains(&fold(pack))
    }

    /// Any asset of a project's own may be reached by a computed name. What lies beside a lone file is not its own.
    pub fn needs_own(&self, path: &str, is_lone: bool) -> bool {
        let stem = fold(split_scale(path).0);
        let is_numbered_one = self.words.contains(stem.trim_end_matches(|character: char| character.is_ascii_digit()));
        let is_asset = AssetKind::of(path).is_some() && !path.to_lowercase().starts_with("dependencies/");
        let is_store_log = path.ends_with(".moonpad.log");
        // `font` finds a file by the name of the font in it.
        let is_font = ["ttf", "otf"].iter().any(|kind| split_extension(path).1.eq_ignore_ascii_case(kind));
        // A model names its own materials.
        let is_material = split_extension(path).1.eq_ignore_ascii_case("mtl");
        let is_blocks =
            [VOLUME_ENDING, TERRAIN_ENDING].iter().any(|it| split_extension(path).1.eq_ignore_ascii_case(it));
        self.names_file(path)
            || is_blocks
            || is_material
            || is_store_log
            || is_font
            || (is_asset && (!is_lone || is_numbered_one || split_extension(path).1 == "json"))
    }

    /// A private folder, such as Documents, is never taken whole.
    pub fn needs_from(&self, pack: &str, path: &str, is_private: bool) -> bool {
        let (pack, name) = (fold(pack), fold(path));
        let starts =
            self.beginnings.iter().filter(|(other, start)| *other == pack && !(is_private && start.is_empty()));
        self.names_file(path) || starts.into_iter().any(|(_, start)| name.starts_with(start))
    }

    /// Whether the source names each part of a path. The files of a shader go with their folder.
    fn names_file(&self, path: &str) -> bool {
        let path = path.split_once(".shader/").map_or(path, |(shader, _)| shader);
        path.split('/').all(|part| {
            let (stem, _, extension) = split_scale(part);
            [part, stem, &format!("{stem}.{extension}")].iter().any(|name| self.words.contains(&fold(name)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn needed(source: &str, pack: &str) -> Vec<&'static str> {
        let usage = Usage::of(&Project::from_source("game", source));
        let files = ["Red Ship.png", "Red Ship@2x.png", "Rock 1.png", "Rock 2.png", "Wave.shader/Vertex.vsh"];
        files
            .into_iter()
            .filter(|file| usage.names_pack(pack) && usage.needs_from(pack, file, pack == "Documents"))
            .collect()
    }

    #[test]
    fn a_written_name_takes_its_file_and_a_computed_one_all_that_it_could_be() {
        for source in ["sprite('Deep Space:Red Ship') -- Rock_1", "x = asset.builtin.Deep_Space.Red_Ship"] {
            assert_eq!(needed(source, "Deep Space"), ["Red Ship.png", "Red Ship@2x.png"]);
        }
        for source in ["x = 'Art:Rock ' .. n", "x = ('Art:Rock %d'):format(n)", "x = asset.builtin.Art['Rock_' .. n]"] {
            assert_eq!(needed(source, "Art"), ["Rock 1.png", "Rock 2.png"]);
        }
        assert_eq!(needed("shader('Art:Wave')", "Art"), ["Wave.shader/Vertex.vsh"]);
        assert_eq!(needed("x = spriteList('Art')", "Art").len(), 5);
        assert!(needed("x = 'Other:Rock 1'", "Art").is_empty());
    }

    #[test]
    fn documents_are_taken_only_by_name() {
        assert!(needed("x = asset.documents.all; y = 'Documents:' .. name", "Documents").is_empty());
        assert_eq!(needed("x = asset.documents .. 'Rock 2.png'", "Documents"), ["Rock 2.png"]);
    }
}
