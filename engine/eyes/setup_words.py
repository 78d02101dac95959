"""The words of the dialogs that come before any work: consent, calibration and the ruler."""

from msgspec import Struct


class SetupWords(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Every word in the consent, calibration, drift and ruler dialogs, in English by default.

    None has a placeholder, so any text can stand in for any of them.
    """

    # Buttons that several screens share.
    back: str = "Back"
    cancel: str = "Cancel"
    close: str = "Close"
    done: str = "Done"
    stop: str = "Stop"
    try_again: str = "Try again"

    consent_title_gaze: str = "May we record your gaze?"
    consent_title_pen: str = "May we record what you do?"
    consent_title_sharing_gaze: str = "May we share what your gaze shows?"
    consent_title_sharing_pen: str = "May we share what you do?"
    consent_stores_gaze: str = (
        "Where you look on this screen, and what you do with the pen, will be saved in files."
    )
    consent_stores_pen: str = "What you do in this window will be saved in files."
    consent_shares_gaze: str = (
        "What gazepen reads from your pen and eyes will be sent to other programs on this network."
    )
    consent_shares_pen: str = (
        "What gazepen reads from your pen will be sent to other programs on this network."
    )
    consent_sign: str = (
        "A sign stays on screen for as long as that goes on. Nothing starts unless you agree."
    )
    purpose: str = "Purpose"
    read_on: str = "Read on"
    agree: str = "Agree"
    decline: str = "Decline"

    ruler_title: str = "Measure the screen"
    ruler_text: str = (
        "Hold a bank card or a ruler against the screen, and move the slider until the drawing "
        "matches it. gazepen judges strokes and gaze by their real size."
    )
    centimetres: str = "cm"
    pixels_per_mm: str = "px/mm"
    smaller: str = "Smaller"
    larger: str = "Larger"
    save: str = "Save"

    calibrate_title: str = "Calibrate the eye tracker"
    check_title: str = "Check the eye tracker"
    calibrate_text: str = (
        "Sit as you will when you draw. Then follow the dot, looking at its centre."
    )
    calibrated_elsewhere: str = "This tracker is calibrated in its own software."
    best_in_full_screen: str = "It works best in full screen."
    check: str = "Check"
    just_check: str = "Just check"
    five_points: str = "5 points"
    nine_points: str = "9 points"
    one_moment: str = "One moment…"

    head_good: str = "That is a good position"
    head_unseen: str = "The tracker cannot see your eyes"
    head_one_eye: str = "The tracker sees only one eye"
    move_back: str = "Move back"
    move_closer: str = "Move closer"
    move_left: str = "Move to your left"
    move_right: str = "Move to your right"
    sit_lower: str = "Sit lower, or tilt the screen back"
    sit_higher: str = "Sit higher, or tilt the screen forward"

    result_good: str = "Gaze is accurate"
    result_uneven: str = "Gaze is off in places"
    result_too_poor: str = "Gaze is not accurate enough to go on"
    result_text: str = "Measured at four points that calibration does not use."
    accuracy: str = "Accuracy"
    precision: str = "Precision (RMS)"
    lost: str = "Lost"
    gaze: str = "Gaze"
    left_eye: str = "Left eye"
    right_eye: str = "Right eye"
    both_eyes: str = "Both"
    not_seen: str = "not seen"
    start_again: str = "Start again"
    redo_points: str = "Redo poor points"

    failed_title: str = "That did not work"
    failed_unseen: str = "The tracker could not see your eyes."
    failed_too_little: str = "The tracker saw too little of your eyes to calibrate."
    failed_no_answer: str = "The tracker did not answer in time."
    failed_fault: str = "The tracker reported a fault:"
    failed_reconnected: str = "The tracker was reconnected, and has lost its points."
    failed_unplaced: str = "The window's place on the display is not known yet."

    drift_title: str = "Correct drift"
    drift_text: str = "A dot will appear in the middle for two seconds. Look at its centre."
    drift_start: str = "Start"
    drift_unchanged: str = "Nothing was changed"
    drift_eyes_moved: str = "Your eyes moved. Keep them on the dot until it goes."
    drift_too_far: str = "Gaze is too far from the dot for drift. Calibrate again."

    tracker_disconnected: str = "The tracker is disconnected. Trying again…"
    tracker_silent: str = "The tracker is silent"
    tracker_off_display: str = "Gaze is far off the display. Check its channels and unit"
    tracker_needs_full_screen: str = "On Wayland, gaze needs full screen"
    tracker_no_such_display: str = "The display that --gaze-display names is not there"
    tracker_other_display: str = "Move the window to the tracker's display"


ENGLISH = SetupWords()
