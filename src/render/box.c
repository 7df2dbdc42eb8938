#include "render/box.h"

#include "render/output.h"

void box_stack(Box *box, Box *above, size_t count, size_t gap) {
    size_t start = 0, end = 0, right = 0;
    for (size_t i = 0; i < count; i++) {
        above[i].left = i ? right + gap : 0;
        right = above[i].left + above[i].width;
        start = above[0].fact;
        end = above[i].left + above[i].fact + above[i].fact_width;
    }
    box->bar_width = larger(box->bar_width, larger(end - start, box->fact_width));
    size_t overhang = (box->bar_width - (end - start)) / 2, shift = overhang - smaller(overhang, start);
    for (size_t i = 0; i < count; i++)
        above[i].left += shift;
    box->bar = start + shift - overhang;
    box->fact = box->bar + (box->bar_width - box->fact_width) / 2;
    box->width = larger(right + shift, box->bar + box->bar_width + box->name_width);
}
