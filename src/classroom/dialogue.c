#include "classroom/dialogue.h"

#include "classroom/outline.h"

void offer(const Dialogue *dialogue, OutlineResult choices, const char *const *words) {
    choices.topic = "choices";
    for (; dialogue->buttons && *words; words++)
        outline_add(dialogue->explainer, &choices, 0, MARK_NONE, worded(dialogue->explainer, "$s", *words));
    if (choices.lines.count)
        send_outline(dialogue->explainer, choices);
}
