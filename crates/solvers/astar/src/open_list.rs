//! The boards that wait to be expanded.

/// A priority queue for few distinct ranks: a stack for each.
///
/// That beats a heap, and taking the newest of equal rank first makes the search dive toward the
/// goal instead of spreading over all equally good boards.
pub(crate) struct OpenList<Item> {
    /// In falling order of rank, so that the busy stacks are at the end. None is empty.
    stacks: Vec<(u64, Vec<Item>)>,
    /// Emptied stacks, kept for their memory.
    spare: Vec<Vec<Item>>,
    len: usize,
    capacity: usize,
}

impl<Item> OpenList<Item> {
    pub(crate) fn new() -> OpenList<Item> {
        OpenList { stacks: Vec::new(), spare: Vec::new(), len: 0, capacity: 0 }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The most memory that it takes after its next growth.
    pub(crate) fn bytes(&self) -> usize {
        2 * self.capacity * size_of::<Item>()
    }

    #[inline]
    pub(crate) fn push(&mut self, rank: u64, item: Item) {
        let mut place = self.stacks.partition_point(|&(other, _)| other >= rank);
        if place > 0 && self.stacks[place - 1].0 == rank {
            place -= 1;
        } else {
            self.stacks.insert(place, (rank, self.spare.pop().unwrap_or_default()));
        }
        let stack = &mut self.stacks[place].1;
        let capacity = stack.capacity();
        stack.push(item);
        self.capacity += stack.capacity() - capacity;
        self.len += 1;
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Item> {
        let item = self.stacks.last_mut()?.1.pop();
        self.spare
            .extend(self.stacks.pop_if(|(_, stack)| stack.is_empty()).map(|(_, stack)| stack));
        self.len -= 1;
        item
    }
}
