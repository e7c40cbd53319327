//! What a program or a build may do and use, on each kind of host.

mod builds;
mod child_time;
mod fork_server;
mod guards;
mod host_faults;
mod host_limits;
mod kernels;
mod library_reach;
mod limits;
mod standard_streams;
