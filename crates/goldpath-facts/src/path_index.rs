//! Which paths may hold a given text, answered for 64 files at a time.

use std::ops::Range;

use rayon::prelude::*;

use crate::files::{File, FileId};

const BUCKETS: usize = 512;
const FILES_IN_A_BLOCK: usize = u64::BITS as usize;
/// A path is taken to stand between these two.
const START: u8 = b'/';
const END: u8 = b'\n';

/// For each block of files and each bucket of three letters in a row, the files whose path has them.
pub struct PathIndex(Vec<[u64; BUCKETS]>);

/// Texts that a path must all hold, in any letter case.
#[derive(Default)]
pub struct Fragments(Vec<u16>);

impl Fragments {
    /// For a whole path, or its end from some folder on, with `None` where anything may stand.
    pub fn of(bytes: impl Iterator<Item = Option<u8>>) -> Self {
        let mut found = Vec::with_capacity(bytes.size_hint().0);
        let (mut last_three, mut known) = (LastThree::at_start(), 1);
        for byte in bytes.chain([Some(END)]) {
            known = byte.map_or(0, |_| known + 1);
            let bucket = last_three.push(byte.unwrap_or_default());
            found.extend((known >= 3).then_some(bucket));
        }
        Self(found)
    }

    pub fn common_to<'f>(mut all: impl Iterator<Item = &'f Self>) -> Self {
        let mut common = all.next().map(|it| it.0.clone()).unwrap_or_default();
        all.for_each(|other| common.retain(|it| other.0.contains(it)));
        Self(common)
    }
}

impl PathIndex {
    pub(crate) fn of(files: &[File]) -> Self {
        let block = |files: &[File]| {
            let mut holders = [0; BUCKETS];
            for (place, file) in files.iter().enumerate() {
                let mut last_three = LastThree::at_start();
                for byte in file.path.bytes() {
                    holders[usize::from(last_three.push(byte))] |= 1 << place;
                }
                holders[usize::from(last_three.push(END))] |= 1 << place;
            }
            holders
        };
        Self(files.par_chunks(FILES_IN_A_BLOCK).map(block).collect())
    }

    /// A file's block, and its bit among the files of that block.
    #[inline]
    pub fn place(file: FileId) -> (usize, u64) {
        (file / FILES_IN_A_BLOCK, 1 << (file % FILES_IN_A_BLOCK))
    }

    /// The files in a range whose bits `chosen` sets for their block.
    pub fn pick_in(
        range: Range<FileId>,
        chosen: impl Fn(usize) -> u64,
    ) -> impl Iterator<Item = FileId> {
        let blocks = range.start / FILES_IN_A_BLOCK..range.end.div_ceil(FILES_IN_A_BLOCK);
        let in_block = move |block| {
            let is_some = |bits: &u64| *bits != 0;
            let without_lowest = move |bits: &u64| Some(bits & (bits - 1)).filter(is_some);
            std::iter::successors(Some(chosen(block)).filter(is_some), without_lowest)
                .map(move |bits| block * FILES_IN_A_BLOCK + bits.trailing_zeros() as usize)
        };
        blocks.flat_map(in_block).filter(move |file| range.contains(file))
    }

    /// The same among files that are in order.
    pub fn pick_among(
        files: &[FileId],
        chosen: impl Fn(usize) -> u64,
    ) -> impl Iterator<Item = FileId> {
        files.chunk_by(|a, b| a / FILES_IN_A_BLOCK == b / FILES_IN_A_BLOCK).flat_map(move |block| {
            let bits = chosen(block[0] / FILES_IN_A_BLOCK);
            let open = if bits == 0 { &[] } else { block };
            open.iter().copied().filter(move |&file| bits & Self::place(file).1 != 0)
        })
    }

    /// Those of a block's files `among` that may hold the fragments. The others surely do not.
    #[inline]
    pub fn narrow(&self, block: usize, among: u64, fragments: &Fragments) -> u64 {
        let holders = &self.0[block];
        let narrowed = |left: u64, bucket: &u16| {
            Some(left & holders[usize::from(*bucket) % BUCKETS]).filter(|left| *left != 0)
        };
        fragments.0.iter().try_fold(among, narrowed).unwrap_or(0)
    }
}

struct LastThree(u32);

impl LastThree {
    fn at_start() -> Self {
        Self(START.into())
    }

    /// Gives their bucket.
    #[inline]
    fn push(&mut self, byte: u8) -> u16 {
        const GOLDEN_RATIO: u32 = 0x9e37_79b1;
        self.0 = (self.0 << 8 | u32::from(byte | 0x20)) & 0xff_ffff;
        (self.0.wrapping_mul(GOLDEN_RATIO) >> (u32::BITS - BUCKETS.ilog2())) as u16
    }
}
