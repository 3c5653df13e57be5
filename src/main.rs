//! The `hyper` program.

fn main() -> std::process::ExitCode {
    hypergeo::run(std::env::args_os())
}
