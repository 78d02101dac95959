from gazepen.engine.numeric.compiled import kernel


def test_a_kernel_runs_when_there_is_nowhere_to_keep_it(monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr("os.makedirs", refuse)
    double = kernel(lambda value: 2 * value)
    assert double(21) == 42
    assert double.stats.cache_path is None
