//! Bob Jenkins's ISAAC generator, seeded the way the game seeds it.

use std::fmt;
use std::sync::LazyLock;

const WORDS: usize = 256;

/// The state after ISAAC's usual set-up on an all-zero key, which is the same for every seed.
static UNSEEDED: LazyLock<[u32; WORDS]> = LazyLock::new(|| {
    let mut mixer = [0x9E37_79B9; 8];
    for _ in 0..4 {
        mix(&mut mixer);
    }
    let mut state = [0; WORDS];
    for _pass in 0..2 {
        for block in state.as_chunks_mut::<8>().0 {
            mixer = std::array::from_fn(|i| mixer[i].wrapping_add(block[i]));
            mix(&mut mixer);
            *block = mixer;
        }
    }
    state
});

fn mix(words: &mut [u32; 8]) {
    for (i, shift) in [11, 2, 8, 16, 10, 4, 8, 9].into_iter().enumerate() {
        let [next, second, third] = [1, 2, 3].map(|step| (i + step) % 8);
        words[i] ^= if i % 2 == 0 { words[next] << shift } else { words[next] >> shift };
        words[third] = words[third].wrapping_add(words[i]);
        words[next] = words[next].wrapping_add(words[second]);
    }
}

/// The stream of checksum keys for one direction of a connection.
#[derive(Clone)]
pub struct Isaac {
    state: [u32; WORDS],
    /// Handed out from last to first.
    results: [u32; WORDS],
    left: usize,
    accumulator: u32,
    previous: u32,
    counter: u32,
}

impl Isaac {
    /// The stream for a seed from ConnectRequest.
    pub fn new(seed: u32) -> Self {
        Self {
            state: *UNSEEDED,
            results: [0; WORDS],
            left: 0,
            accumulator: seed,
            previous: seed,
            counter: seed,
        }
    }

    /// The next key.
    #[inline]
    pub fn next_key(&mut self) -> u32 {
        if self.left == 0 {
            self.refill();
        }
        self.left -= 1;
        self.results[self.left % WORDS]
    }

    fn refill(&mut self) {
        self.counter = self.counter.wrapping_add(1);
        let (mut a, mut b) = (self.accumulator, self.previous.wrapping_add(self.counter));
        let at = |word: u32| word as usize % WORDS;
        for i in 0..WORDS {
            a ^= match i % 4 {
                0 => a << 13,
                1 => a >> 6,
                2 => a << 2,
                _ => a >> 16,
            };
            a = a.wrapping_add(self.state[(i + WORDS / 2) % WORDS]);
            let old = self.state[i];
            let new = self.state[at(old >> 2)].wrapping_add(a).wrapping_add(b);
            self.state[i] = new;
            b = self.state[at(new >> 10)].wrapping_add(old);
            self.results[i] = b;
        }
        self.accumulator = a;
        self.previous = b;
        self.left = WORDS;
    }
}

impl fmt::Debug for Isaac {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Isaac").finish_non_exhaustive()
    }
}
