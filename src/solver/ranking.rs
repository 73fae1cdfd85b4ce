//! The order among moves. Advice, distributions, comparisons and simulated games all follow it.
//!
//! `Rules::actions` lists moves in the order among equals, so the best move is the first that ties with the best value.

/// Values this close are equally good.
pub(crate) const TIE: f64 = 1e-9;

/// The lowest value that ties with `best`.
#[inline(always)]
pub(crate) fn floor(best: f64) -> f64 {
    best - TIE
}

/// Sorts options that are in the order among equals, best first: by the first key, and among its ties by the next.
///
/// A comparison with a tolerance is no total order, so this takes the ties of the best, then those of the rest.
pub(crate) fn rank<T>(options: &mut [T], keys: &[fn(&T) -> f64]) {
    rank_best(options, keys, usize::MAX);
}

/// Puts the `wanted` best options in their places, and leaves the others after them in no order.
pub(crate) fn rank_best<T>(mut options: &mut [T], keys: &[fn(&T) -> f64], mut wanted: usize) {
    let Some((key, finer)) = keys.split_first() else { return };
    while wanted > 0
        && let Some(best) = options.iter().map(key).max_by(f64::total_cmp)
    {
        let mut tied = 0;
        for place in 0..options.len() {
            if key(&options[place]) >= floor(best) {
                options[tied..=place].rotate_right(1);
                tied += 1;
            }
        }
        assert!(tied > 0, "a move is worth {best}");
        let (ties, rest) = options.split_at_mut(tied);
        rank(ties, finer);
        options = rest;
        wanted = wanted.saturating_sub(tied);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_of_near_ties_is_cut_at_the_best_values_tolerance() {
        let mut options = [('a', 1.0 - 1.6e-9), ('b', 1.0 - 0.8e-9), ('c', 1.0), ('d', 2.0)];
        rank(&mut options, &[|option| option.1]);
        assert_eq!(options.map(|option| option.0), ['d', 'b', 'c', 'a']);
    }

    #[test]
    fn a_second_key_orders_the_ties_of_the_first() {
        let mut options = [('a', 0.0, 9.0), ('b', 1.0, 1.0), ('c', 1.0, 2.0), ('d', 1.0, 2.0)];
        rank(&mut options, &[|option| option.1, |option| option.2]);
        assert_eq!(options.map(|option| option.0), ['c', 'd', 'b', 'a']);
    }
}
