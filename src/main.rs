//! The `yahtzee` program.

fn main() -> std::process::ExitCode {
    yahtzee_solver::run()
}
