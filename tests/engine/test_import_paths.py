from gazepen.engine import Intent


def test_the_path_that_the_last_manual_gave_for_intent_still_works():
    from gazepen.engine.intent import stroke

    assert stroke.Intent is Intent
