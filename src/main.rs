/// glibc's own slows down as the heap grows: a large league's import took twice as long with it.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    pinfall::run()
}
