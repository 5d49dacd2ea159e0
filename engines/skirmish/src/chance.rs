//! A battle's random numbers.

/// SplitMix64. It is written out here, since a library may change its output in a new release.
#[derive(Clone)]
pub(crate) struct Chance(u64);

impl Chance {
    /// A generator for each side, so that one fleet's draws do not move the other's.
    pub(crate) fn for_sides(seed: u64) -> [Self; 2] {
        let mut first = Self(seed);
        [Self(first.next()), Self(first.next())]
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// From 0 to one less than `bound`.
    pub(crate) fn below(&mut self, bound: u16) -> u16 {
        (((self.next() >> 32) * u64::from(bound)) >> 32) as u16
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_gives_the_known_numbers_of_splitmix64() {
        let mut chance = super::Chance(1_234_567);
        let known =
            [6_457_827_717_110_365_317, 3_203_168_211_198_807_973, 9_817_491_932_198_370_423];
        assert_eq!([(); 3].map(|()| chance.next()), known);
    }
}
