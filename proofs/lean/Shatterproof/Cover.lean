import Shatterproof.Counting

/-! # Cover's count

## Main declarations

* `affine_count`: a fixed function plus the span of r others gives at most Σ_{i≤r} C(m, i)
  labellings of m points.
* `first_label_count`: the span of r functions and the constant gives at most Σ_{i≤r} C(m, i)
  labellings of m + 1 points with a given first label. Twice that is Cover's count. -/

namespace Shatterproof

variable {P K : Type} [Lean.Grind.Field K]

/-- The function is a linear combination of the listed ones. -/
def InSpan : List (P → K) → (P → K) → Prop
  | [], g => ∀ p, g p = 0
  | b :: rest, g => ∃ w : K, InSpan rest fun p => g p - w * b p

/-- A span is closed under linear combinations. -/
theorem InSpan.combine {B : List (P → K)} {g h z : P → K} (hg : InSpan B g) (hh : InSpan B h)
    (a c : K) (same : ∀ p, z p = a * g p + c * h p) : InSpan B z := by
  induction B generalizing g h z with
  | nil => intro p; have := hg p; have := hh p; have := same p; grind
  | cons b B ih =>
    obtain ⟨v, hv⟩ := hg
    obtain ⟨w, hw⟩ := hh
    exact ⟨a * v + c * w, ih hv hw fun p => by have := same p; grind⟩

/-- Equal functions lie in the same spans. -/
theorem InSpan.congr {B : List (P → K)} {g z : P → K} (hg : InSpan B g) (same : ∀ p, z p = g p) :
    InSpan B z :=
  hg.combine hg 1 0 fun p => by have := same p; grind

/-- Zero is in every span. -/
theorem InSpan.zero (B : List (P → K)) : InSpan B fun _ => 0 := by
  induction B with
  | nil => exact fun _ => rfl
  | cons b B ih => exact ⟨0, ih.congr fun _ => by grind⟩

/-- Each listed function is in the span. -/
theorem InSpan.of_mem {B : List (P → K)} {b : P → K} (h : b ∈ B) : InSpan B b := by
  induction h with
  | head B => exact ⟨1, (InSpan.zero B).congr fun _ => by grind⟩
  | tail c _ ih => exact ⟨0, ih.congr fun _ => by grind⟩

/-- Subtracting from each function its value at `p`, times `u`, is linear. -/
theorem InSpan.shift {B : List (P → K)} {g : P → K} (hg : InSpan B g) (p : P) (u : P → K) :
    InSpan (B.map fun c q => c q - c p * u q) fun q => g q - g p * u q := by
  induction B generalizing g with
  | nil => intro q; have := hg p; have := hg q; grind
  | cons b B ih => obtain ⟨w, hw⟩ := hg; exact ⟨w, (ih hw).congr fun _ => by grind⟩

/-- One step of elimination: the whole span vanishes at `p`, or the part that does is smaller. -/
theorem eliminate (B : List (P → K)) (p : P) :
    (∀ g, InSpan B g → g p = 0) ∨
      ∃ C : List (P → K), C.length + 1 = B.length ∧ ∀ g, InSpan B g → g p = 0 → InSpan C g := by
  induction B with
  | nil => exact .inl fun g hg => hg p
  | cons b B ih =>
    by_cases zero : b p = 0
    · rcases ih with all | ⟨C, length, hC⟩
      · exact .inl fun g ⟨w, hw⟩ => by have := all _ hw; grind
      · exact .inr ⟨b :: C, by simp [length], fun g ⟨w, hw⟩ at_p => ⟨w, hC _ hw (by grind)⟩⟩
    · refine .inr ⟨B.map fun c q => c q - c p * (b q / b p), by simp, fun g ⟨w, hw⟩ at_p => ?_⟩
      exact (hw.shift p fun q => b q / b p).congr fun q => by grind

variable [LE K] [LT K] [Std.LawfulOrderLT K] [Std.IsLinearOrder K] [Lean.Grind.OrderedRing K]

open Lean.Grind in
/-- Two functions that give the same labels give them in any combination with a > 0 and c ≥ 0. -/
theorem Gives.combine {g h : P → K} {a c : K} (ha : 0 < a) (hc : 0 ≤ c) {points : List P}
    {l : List Bool} (hg : Gives g points l) (hh : Gives h points l) :
    Gives (fun p => a * g p + c * h p) points l := by
  induction points generalizing l with
  | nil => trivial
  | cons p points ih =>
    match l, hg, hh with
    | label :: l, ⟨first, hg⟩, ⟨second, hh⟩ =>
      refine ⟨?_, ih hg hh⟩
      cases label
      · have := OrderedRing.mul_pos (b := -g p) ha (by grind)
        have := OrderedRing.mul_nonneg (b := -h p) hc (by grind)
        grind
      · have := OrderedRing.mul_nonneg (a := a) (b := g p) (by grind) (by grind)
        have := OrderedRing.mul_nonneg (b := h p) hc (by grind)
        grind

/-- A positive number has a positive inverse. -/
theorem exists_inverse {a : K} (h : 0 < a) : ∃ b : K, 0 < b ∧ b * a = 1 :=
  ⟨a⁻¹, Lean.Grind.Field.IsOrdered.inv_pos_iff.mpr h, by grind⟩

/-- The labellings that `base` plus the span gives. -/
def Affine (base : P → K) (B : List (P → K)) (points : List P) (l : List Bool) : Prop :=
  ∃ g : P → K, InSpan B (fun p => g p - base p) ∧ Gives g points l

open Lean.Grind in
/-- A labelling that extends both ways at `p` is given by a function that vanishes there. -/
theorem Affine.vanishing {base : P → K} {B : List (P → K)} {p : P} {points : List P} {l : List Bool}
    (up : Affine base B (p :: points) (true :: l)) (down : Affine base B (p :: points) (false :: l)) :
    (∃ g, InSpan B g ∧ g p ≠ 0) ∧
      ∃ z : P → K, InSpan B (fun q => z q - base q) ∧ z p = 0 ∧ Gives z points l := by
  obtain ⟨g, sg, gp, hg⟩ := up
  obtain ⟨h, sh, hp, hh⟩ := down
  refine ⟨⟨fun q => g q - h q, sg.combine sh 1 (-1) fun _ => by grind, by grind⟩, ?_⟩
  obtain ⟨s, positive, inverse⟩ := exists_inverse (a := g p - h p) (by grind)
  have ha := OrderedRing.mul_pos (b := -h p) positive (by grind)
  have hc := OrderedRing.mul_nonneg (a := s) (b := g p) (by grind) (by grind)
  exact ⟨_, sg.combine sh (s * -h p) (s * g p) fun _ => by grind, by grind, hg.combine ha hc hh⟩

/-- A fixed function plus the span of r others gives at most Σ_{i≤r} C(m, i) labellings. -/
theorem affine_count (points : List P) (base : P → K) (B : List (P → K)) :
    howMany (Affine base B points) points.length ≤ binomials 1 points.length (B.length + 1) := by
  induction points generalizing base B with
  | nil => simp only [List.length_nil, howMany, binomials]; split <;> omega
  | cons p points ih =>
    rw [List.length_cons, howMany, binomials, ← howMany_or, Nat.one_mul]
    refine Nat.add_le_add (Nat.le_trans (howMany_mono _ ?_) (ih base B)) ?_
    · rintro l - (⟨g, span, -, gives⟩ | ⟨g, span, -, gives⟩) <;> exact ⟨g, span, gives⟩
    by_cases some : ∃ l, Affine base B (p :: points) (true :: l) ∧
        Affine base B (p :: points) (false :: l)
    · obtain ⟨_, up, down⟩ := some
      obtain ⟨⟨g, sg, nonzero⟩, z, sz, zp, -⟩ := up.vanishing down
      rcases eliminate B p with all | ⟨C, length, hC⟩
      · exact absurd (all g sg) nonzero
      refine Nat.le_trans (howMany_mono _ fun l _ ⟨up, down⟩ => ?_) (length ▸ ih z C)
      obtain ⟨-, y, sy, yp, gives⟩ := up.vanishing down
      exact ⟨y, hC _ (sy.combine sz 1 (-1) fun _ => by grind) (by grind), gives⟩
    · rw [howMany_none _ fun l both => some ⟨l, both⟩]; exact Nat.zero_le _

/-- A small enough positive constant changes no label. -/
theorem Gives.raise {g : P → K} {points : List P} {l : List Bool} (hg : Gives g points l) :
    ∃ most : K, 0 < most ∧ ∀ e : K, 0 < e → e ≤ most → Gives (fun p => g p + e) points l := by
  induction points generalizing l with
  | nil => exact ⟨1, by grind, fun _ _ _ => trivial⟩
  | cons p points ih =>
    match l, hg with
    | label :: l, ⟨first, hg⟩ =>
      obtain ⟨most, positive, rest⟩ := ih hg
      by_cases small : 0 ≤ g p ∨ g p + most < 0
      · exact ⟨most, positive, fun e a b => ⟨by grind, rest e a b⟩⟩
      · exact ⟨-g p / 2, by grind, fun e a b => ⟨by grind, rest e a (by grind)⟩⟩

/-- Scaling the first point's value to 1 or −1 uses up the constant's weight. -/
theorem first_label_count (p : P) (points : List P) (B : List (P → K)) (label : Bool) :
    howMany (fun l => ∃ g, InSpan ((fun _ => 1) :: B) g ∧ Gives g (p :: points) (label :: l))
      points.length ≤ binomials 1 points.length (B.length + 1) := by
  have count := affine_count points (fun _ => if label then 1 else -1)
    (B.map fun c q => c q - c p * 1)
  rw [List.length_map] at count
  refine Nat.le_trans (howMany_mono _ fun l _ ⟨g, ⟨w, span⟩, gives⟩ => ?_) count
  obtain ⟨e, positive, raised⟩ := gives.raise
  obtain ⟨first, rest⟩ := raised e positive (by grind)
  have before := gives.1
  obtain ⟨s, scale, inverse⟩ := exists_inverse (a := if label then g p + e else -(g p + e))
    (by cases label <;> grind)
  have moved := span.shift p fun _ => 1
  exact ⟨_, moved.combine moved s 0 fun _ => by cases label <;> grind,
    rest.combine (c := 0) scale (by grind) rest⟩

end Shatterproof
