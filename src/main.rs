//! The `yahtzee` program.

fn main() -> std::process::ExitCode {
    yahtzee_solver::program::run(std::env::args_os().collect()).into()
}
