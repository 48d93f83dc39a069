fn main() -> std::process::ExitCode {
    pinfall::run()
}
