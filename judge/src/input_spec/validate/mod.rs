//! Checks an input's values as its notation gives them, and says where the first fault lies.

mod blame;
mod script;
mod walk;
