//! What a program or a build may do and use, on each kind of host.

mod builds;
mod guards;
mod host_limits;
mod kernels;
mod limits;
