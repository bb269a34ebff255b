use arwic_common::{Rate, TokenBucket};
use std::time::Duration;

fn take_all(bucket: &mut TokenBucket, now: Duration, rate: Rate) -> usize {
    std::iter::from_fn(|| bucket.try_take(now, rate, 1.0).then_some(())).count()
}

#[test]
fn a_burst_is_exact_and_no_wait_saves_up_more() {
    for (per_second, burst) in [(3, 12), (7, 1), (50, 256), (32 << 10, 128 << 10)] {
        let rate = Rate::new(per_second as f64, burst as f64);
        let mut bucket = TokenBucket::full();
        assert_eq!(take_all(&mut bucket, Duration::ZERO, rate), burst);
        assert_eq!(take_all(&mut bucket, Duration::from_secs(1), rate), per_second.min(burst));
        assert_eq!(take_all(&mut bucket, Duration::MAX, rate), burst);
    }
}

#[test]
fn keeping_exactly_to_the_rate_is_never_refused_and_a_nanosecond_sooner_always_is() {
    let rate = Rate::new(50.0, 256.0);
    let mut now = Duration::from_secs(365 * 24 * 3600);
    let mut bucket = TokenBucket::with_tokens(0.0, now);
    for _ in 0..100_000 {
        now += Duration::from_millis(20);
        assert!(!bucket.try_take(now - Duration::from_nanos(1), rate, 1.0));
        assert!(bucket.try_take(now, rate, 1.0));
    }
}

#[test]
fn frequent_refills_lose_nothing() {
    let rate = Rate::new(3.0, 4e6);
    let mut bucket = TokenBucket::with_tokens(3e6, Duration::ZERO);
    for microseconds in 0..1_000_000 {
        bucket.refill(Duration::from_micros(microseconds), rate);
    }
    assert_eq!(bucket.refill(Duration::from_secs(1), rate), 3e6 + 3.0);
}

#[test]
fn a_debt_is_paid_off_before_the_bucket_fills() {
    let rate = Rate::new(4.0, 2.0);
    let mut bucket = TokenBucket::full();
    assert!(bucket.is_full(Duration::ZERO, rate));
    assert_eq!(bucket.refill(Duration::ZERO, rate), 2.0);
    bucket.spend(8.0);
    assert_eq!(bucket.refill(Duration::from_secs(1), rate), -2.0);
    assert!(!bucket.is_full(Duration::from_millis(1999), rate));
    assert!(bucket.is_full(Duration::from_secs(2), rate));
}

#[test]
fn the_rate_may_change_and_tokens_may_be_fractions() {
    let second = Duration::from_secs(1);
    let mut metres = TokenBucket::with_tokens(3.0, second);
    assert_eq!(metres.refill(second, Rate::new(4.5, 45.0)), 3.0, "a larger burst is no gift of tokens");
    metres.spend(0.25);
    assert_eq!(metres.refill(second * 2, Rate::new(4.5, 45.0)), 7.25);
    assert_eq!(metres.refill(second * 2, Rate::new(0.5, 5.0)), 5.0);
}

#[test]
fn a_clock_that_steps_back_earns_nothing() {
    let rate = Rate::new(1.0, 100.0);
    let mut bucket = TokenBucket::with_tokens(0.0, Duration::from_secs(10));
    assert_eq!(bucket.refill(Duration::from_secs(5), rate), 0.0);
    assert_eq!(bucket.refill(Duration::from_secs(11), rate), 1.0);
}
