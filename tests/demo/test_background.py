from gazepen.demo.background import awaited, thread_pool


def test_a_run_of_quick_jobs_lets_the_window_turn_between_them():
    def gather(pool):
        for number in range(20):
            results.append((yield from awaited(pool.submit(abs, -number))))

    results = []
    with thread_pool() as pool:
        done_at_each_pause = {len(results) for _ in gather(pool)}
    assert results == sorted(done_at_each_pause) == list(range(20))
