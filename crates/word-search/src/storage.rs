//! Where large arrays live: in a mapping, or on the heap in WebAssembly, which has no mappings.

#[cfg(target_family = "wasm")]
pub use heap::{Heap as ReadOnly, Heap as Writable};
#[cfg(not(target_family = "wasm"))]
pub use memmap2::{Mmap as ReadOnly, MmapMut as Writable};

#[cfg(target_family = "wasm")]
mod heap {
    use std::{
        io,
        ops::{Deref, DerefMut},
    };

    /// Bytes that are aligned for words, with the methods of a mapping.
    pub struct Heap(Vec<u64>);

    impl Heap {
        pub(crate) fn map_anon(bytes: usize) -> io::Result<Heap> {
            let mut words = Vec::new();
            words.try_reserve_exact(bytes.div_ceil(8))?;
            words.resize(bytes.div_ceil(8), 0);
            Ok(Heap(words))
        }

        /// The heap has no protection to change.
        pub fn make_read_only(self) -> io::Result<Heap> {
            Ok(self)
        }
    }

    impl Deref for Heap {
        type Target = [u8];

        #[inline]
        fn deref(&self) -> &[u8] {
            bytemuck::cast_slice(&self.0)
        }
    }

    impl DerefMut for Heap {
        #[inline]
        fn deref_mut(&mut self) -> &mut [u8] {
            bytemuck::cast_slice_mut(&mut self.0)
        }
    }
}
