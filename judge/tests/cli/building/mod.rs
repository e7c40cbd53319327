//! Languages, their toolchains, and the cache of builds.

mod bundle;
mod cache;
mod cargo;
mod compile_errors;
mod entry_points;
mod failed_builds;
mod idioms;
mod languages;
mod shared_parts;
mod site_templates;
mod stale_results;
mod standards;
#[cfg(target_os = "linux")]
mod toolchains;
