; The language's values and arithmetic, for the problems that smt.c writes. `none` is the lack of a value.
(declare-datatypes ((Value 0) (Parts 0))
  (((none) (whole (integer Int)) (fraction (ratio Real)) (other (other-kind Int) (tag Int) (parts Parts)))
   ((end) (part (first Value) (rest Parts)))))

(define-fun defined ((a Value)) Bool (not (= a none)))
(define-fun is-number ((a Value)) Bool (or ((_ is whole) a) ((_ is fraction) a)))
(define-fun real ((a Value)) Real (ite ((_ is whole) a) (to_real (integer a)) (ratio a)))
(define-fun number ((r Real)) Value (ite (is_int r) (whole (to_int r)) (fraction r)))
(define-fun wholes ((a Value) (b Value)) Bool (and ((_ is whole) a) ((_ is whole) b)))
(define-fun numbers ((a Value) (b Value)) Bool (and (is-number a) (is-number b)))

; The number of its bit among the Kinds of checker/formula.h.
(define-fun kind ((a Value)) Int
  (ite (= a none) 0
  (ite ((_ is whole) a) (ite (< (integer a) 0) 2 (ite (= (integer a) 0) 3 4))
  (ite ((_ is fraction) a) 5 (other-kind a)))))
(define-fun proper ((a Value)) Bool
  (and (=> ((_ is fraction) a) (not (is_int (ratio a))))
       (=> ((_ is other) a) (or (= (other-kind a) 1) (<= 6 (other-kind a) 13)))))

(define-fun equal ((a Value) (b Value)) Bool (and (defined a) (= a b)))
(define-fun unequal ((a Value) (b Value)) Bool (and (defined a) (defined b) (not (= a b))))
(define-fun less ((a Value) (b Value)) Bool
  (ite (wholes a b) (< (integer a) (integer b)) (and (numbers a b) (< (real a) (real b)))))
(define-fun at-most ((a Value) (b Value)) Bool (and (numbers a b) (not (less b a))))

(define-fun plus ((a Value) (b Value)) Value
  (ite (wholes a b) (whole (+ (integer a) (integer b))) (ite (numbers a b) (number (+ (real a) (real b))) none)))
(define-fun minus ((a Value) (b Value)) Value
  (ite (wholes a b) (whole (- (integer a) (integer b))) (ite (numbers a b) (number (- (real a) (real b))) none)))
(define-fun times ((a Value) (b Value)) Value
  (ite (wholes a b) (whole (* (integer a) (integer b))) (ite (numbers a b) (number (* (real a) (real b))) none)))
(define-fun negated ((a Value)) Value (minus (whole 0) a))
(define-fun magnitude ((a Value)) Value (ite (less a (whole 0)) (negated a) (plus (whole 0) a)))

(define-fun divisible ((a Value) (b Value)) Bool (and (numbers a b) (not (= b (whole 0)))))
(define-fun over ((a Value) (b Value)) Value (ite (divisible a b) (number (/ (real a) (real b))) none))
; It rounds down, which SMT-LIB's `div` does only for a positive divisor.
(define-fun quotient ((a Value) (b Value)) Value
  (ite (divisible a b)
       (whole (ite (wholes a b)
                   (ite (> (integer b) 0) (div (integer a) (integer b)) (div (- (integer a)) (- (integer b))))
                   (to_int (/ (real a) (real b)))))
       none))
(define-fun remainder ((a Value) (b Value)) Value (minus a (times b (quotient a b))))
(define-fun residue ((a Value) (b Value)) Value (ite (and (is-number a) (= b (whole 0))) a (remainder a b)))
