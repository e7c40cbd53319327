//! Makes a shared part in a process of its own, once the command that wanted it has its verdict.

use std::ffi::OsString;

use super::super::Builder;
use super::super::demand::Postponed;
use super::part::Part;
use crate::sandbox::{detach, start_in_background};

const FLAG: &str = "--make-shared-part";

impl Builder {
    /// Does what had to wait until no case is being timed.
    pub fn tidy(&self) {
        self.cache.tidy();
        let confine = self.sandbox.is_confining().to_string();
        let is_kept = self.cache.trouble().is_none();
        for Postponed { language, debug, retried } in
            self.demand.take_postponed().into_iter().filter(|_| is_kept)
        {
            let words = [FLAG, &language, &debug.to_string(), &confine].map(OsString::from);
            let words = words.into_iter().chain([self.cache.root().into()]);
            start_in_background(words.chain(retried.into_iter().map(OsString::from)));
        }
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        self.tidy();
    }
}

/// Never returns if this process was started to make a part.
pub fn make_part_if_asked() {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let [flag, language, debug, confine, cache, retried @ ..] = &arguments[..] else { return };
    if flag != FLAG {
        return;
    }
    detach();
    let make = || {
        // Whoever has just removed the cache does not want it back.
        std::fs::metadata(cache).ok()?;
        let builder = Builder::new(confine == "true").ok()?;
        let language = builder.languages.by_id(language.to_str()?)?;
        let recipe = builder.recipe(language, debug == "true", builder.secrets(&[], None)).ok()?;
        let retried = Vec::from_iter(retried.iter().map(|flag| flag.display().to_string()));
        let recipe = recipe.retried_with(&retried);
        recipe.make_part(Part::of(&recipe)?).ok()?.map(drop)
    };
    std::process::exit(make().map_or(2, |()| 0));
}
