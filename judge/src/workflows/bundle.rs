//! Makes the one file that a site takes.

use std::path::Path;

use crate::build::Builder;
use crate::model::{AtPath, Error, Result};
use crate::source::Bundle;

pub fn bundle(builder: &Builder, file: &Path) -> Result<Bundle> {
    let (name, found) = (file.display(), file.metadata().at_path("read", file)?);
    let mut rows = builder.languages.all().iter();
    let language = rows.find(|row| row.has_headers() && row.can_import(file));
    let Some(language) = language.filter(|_| found.is_file()) else {
        return Err(Error::new(format!("cannot bundle {name}, which is no C or C++ source file"))
            .help("give the .c or .cpp file that has `main`; other languages cannot be bundled"));
    };
    if found.len() == 0 {
        return Err(Error::new(format!("{name} is empty"))
            .help("send the bundle to another file than its source, which `>` would empty"));
    }
    Bundle::of(file, language, builder.header_search(file, language)?)
}
