//! Hints about our own memory. Where a system has no such hint, they do nothing.

/// An empty table with room for `count` items, on large pages if it is large. Faulting small pages
/// in would be a quarter of the time that a large maze takes.
pub(crate) fn large_table<T>(count: usize) -> Vec<T> {
    let table = Vec::<T>::with_capacity(count);
    #[cfg(target_os = "linux")]
    {
        const LARGE_PAGE: usize = 2 << 20;
        let skipped = table.as_ptr().addr().wrapping_neg() % LARGE_PAGE;
        let bytes = (count * size_of::<T>()).saturating_sub(skipped) / LARGE_PAGE * LARGE_PAGE;
        if bytes > 0 {
            // SAFETY: the range lies inside the table's allocation, and the advice changes no
            // content.
            unsafe {
                libc::madvise(
                    table.as_ptr().byte_add(skipped).cast_mut().cast(),
                    bytes,
                    libc::MADV_HUGEPAGE,
                )
            };
        }
    }
    table
}

/// A [`large_table`] that is full of one value.
pub(crate) fn filled_table<T: Clone>(value: T, count: usize) -> Vec<T> {
    let mut table = large_table(count);
    table.resize(count, value);
    table
}

/// Left to itself, glibc's allocator keeps each thread's freed tables for that thread, so our peak
/// would be the sum of every thread's largest search.
pub(crate) fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: mallopt takes integers, and locks the allocator itself.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 2 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 4 << 20);
    }
}
