//! The languages that have a driver.

use super::driver::Driver;
use super::{cpp, go, java, javascript, python, rust, typescript};
use crate::language::Language;
use crate::model::Interface;

const DRIVERS: [&Driver; 7] = [
    &python::PYTHON,
    &cpp::CPP,
    &rust::RUST,
    &go::GO,
    &java::JAVA,
    &javascript::JAVASCRIPT,
    &typescript::TYPESCRIPT,
];

pub fn driver_of(language: &Language) -> Option<&'static Driver> {
    let serves = |driver: &&Driver| language.extensions.iter().any(|own| own == driver.extension);
    DRIVERS.into_iter().find(serves)
}

/// The code that a solver starts from. There is none for a problem whose cases are ordinary text.
pub fn starter(language: &Language, interface: &Interface) -> Option<String> {
    let driver = driver_of(language)?;
    match interface {
        Interface::Single { signature, changes } => Some((driver.function)(signature, *changes)),
        Interface::Class(class) => Some((driver.class)(class)),
        Interface::Calls(_) => None,
    }
}
