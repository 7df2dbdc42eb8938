/* The results of the planner's three passes, as text on standard output. */
#ifndef INDUCT_PLANS_PRINT_H
#define INDUCT_PLANS_PRINT_H

#include "plan/order.h"
#include "value/store.h"

void print_bag(Store *store, const Rule *rule, const Bag *bag);
void print_order(Store *store, const Order *order);
void print_plan(Store *store, const Plan *plan);

#endif
