import Shatterproof.Basic

/-! # The template checker

A checker for templates, and the proof that it is sound. It lists no labellings.

## Main declarations

* `Term`, `instantiate`: a template's terms, and the neuron that they give for a labelling.
* `most`: an upper bound, over all labellings, on a sum of guarded numbers.
* `check`: the checker.
* `check_sound`: if the checker accepts, the class shatters the points. -/

namespace Shatterproof

/-- Points, by position, each with the label that it must have. -/
abbrev Guard := List (Nat × Bool)

/-- Worth its number where its guard holds, and 0 elsewhere. -/
abbrev Cube := Guard × Rat

def holds (s : Nat → Bool) (guard : Guard) : Bool := guard.all fun l => s l.1 == l.2

def worth (s : Nat → Bool) : List Cube → Rat
  | [] => 0
  | c :: rest => (if holds s c.1 then c.2 else 0) + worth s rest

/-- The worths of two lists of cubes add. -/
theorem worth_append (s : Nat → Bool) (a b : List Cube) :
    worth s (a ++ b) = worth s a + worth s b := by
  induction a <;> grind [worth]

/-- Two guards joined hold where both hold. -/
theorem holds_append (s : Nat → Bool) (a b : Guard) :
    holds s (a ++ b) = (holds s a && holds s b) := List.all_append

/-- The cubes times a number, and only where the guard holds. -/
def scale (guard : Guard) (r : Rat) (cubes : List Cube) : List Cube :=
  cubes.map fun c => (guard ++ c.1, r * c.2)

/-- Scaling multiplies the worth by `r` where the guard holds, and by 0 elsewhere. -/
theorem worth_scale (s : Nat → Bool) (guard : Guard) (r : Rat) (cubes : List Cube) :
    worth s (scale guard r cubes) = (if holds s guard then r else 0) * worth s cubes := by
  induction cubes with
  | nil => simp [scale, worth]
  | cons c rest ih => simp only [scale, List.map_cons, worth, holds_append] at *; grind

/-- The cubes, once point `i` is known to have label `b`. -/
def given (i : Nat) (b : Bool) : List Cube → List Cube
  | [] => []
  | c :: rest =>
    bif c.1.any fun l => l.1.beq i && (l.2 ^^ b) then given i b rest
    else (c.1.filter fun l => !l.1.beq i, c.2) :: given i b rest

/-- Fixing a point to the label that it has keeps the worth. -/
theorem worth_given (s : Nat → Bool) (i : Nat) (cubes : List Cube) :
    worth s (given i (s i) cubes) = worth s cubes := by
  induction cubes with
  | nil => rfl
  | cons c rest ih =>
    have parts : holds s c.1 = (!(c.1.any fun l => l.1.beq i && (l.2 ^^ s i))
        && holds s (c.1.filter fun l => !l.1.beq i)) := by
      induction c.1 with
      | nil => rfl
      | cons l more ih =>
        cases h : l.1.beq i
        · simp only [holds, List.all_cons, List.any_cons, List.filter_cons, h] at *; grind
        · have := Nat.eq_of_beq_eq_true h
          simp only [holds, List.all_cons, List.any_cons, List.filter_cons, h] at *; grind
    simp only [given, worth, parts]
    cases c.1.any fun l => l.1.beq i && (l.2 ^^ s i) <;> grind [worth]

/-- Parting the cubes in two parts the worth. -/
theorem worth_filter (s : Nat → Bool) (p : Cube → Bool) (cubes : List Cube) :
    worth s cubes = worth s (cubes.filter p) + worth s (cubes.filter (!p ·)) := by
  induction cubes <;> grind [worth]

def meets (mask : Nat) (c : Cube) : Bool := c.1.any fun l => ((mask.shiftRight l.1).land 1).beq 1

/-- The points that are linked to those of the mask. Soundness does not depend on it. -/
def linked (cubes : List Cube) : Nat → Nat → Nat
  | 0, mask => mask
  | fuel + 1, mask =>
    let wider := cubes.foldr (init := mask) fun c all =>
      bif meets mask c then c.1.foldr (fun l all => all.lor (Nat.shiftLeft 1 l.1)) all else all
    bif wider.beq mask then mask else linked cubes fuel wider

def crude : List Cube → Rat
  | [] => 0
  | c :: rest => max c.2 0 + crude rest

/-- An upper bound on the worth, by trying both labels of each point. -/
def split : Nat → List Cube → Rat
  | 0, cubes => crude cubes
  | _ + 1, [] => 0
  | fuel + 1, ([], r) :: rest => r + split fuel rest
  | fuel + 1, cubes@(((i, _) :: _, _) :: _) =>
    max (split fuel (given i true cubes)) (split fuel (given i false cubes))

/-- `split` bounds the worth under every labelling. -/
theorem worth_le_split (s : Nat → Bool) (fuel : Nat) (cubes : List Cube) :
    worth s cubes ≤ split fuel cubes := by
  induction fuel generalizing cubes with
  | zero => simp only [split]; induction cubes <;> grind [worth, crude]
  | succ fuel ih =>
    match cubes with
    | [] => simp [split, worth]
    | ([], r) :: rest => have := ih rest; simp only [split, worth, holds]; grind
    | ((i, b) :: g, r) :: rest =>
      simp only [split]
      generalize ((i, b) :: g, r) :: rest = all
      have known := ih (given i (s i) all)
      rw [worth_given] at known
      cases h : s i <;> rw [h] at known <;> grind

/-- The same, group by group. -/
def bound : Nat → List Cube → Rat
  | 0, cubes => split 0 cubes
  | _ + 1, [] => 0
  | fuel + 1, ([], r) :: rest => r + bound fuel rest
  | fuel + 1, cubes@(((i, _) :: _, _) :: _) =>
    let inside := meets (linked cubes fuel (Nat.shiftLeft 1 i))
    split fuel (cubes.filter inside) + bound fuel (cubes.filter (!inside ·))

/-- `bound` bounds the worth under every labelling. -/
theorem worth_le_bound (s : Nat → Bool) (fuel : Nat) (cubes : List Cube) :
    worth s cubes ≤ bound fuel cubes := by
  induction fuel generalizing cubes with
  | zero => exact worth_le_split s 0 cubes
  | succ fuel ih =>
    match cubes with
    | [] => simp [bound, worth]
    | ([], r) :: rest => have := ih rest; simp only [bound, worth, holds]; grind
    | ((i, b) :: g, r) :: rest =>
      simp only [bound]
      generalize ((i, b) :: g, r) :: rest = all
      generalize meets (linked all fuel (Nat.shiftLeft 1 i)) = inside
      have := worth_filter s inside all
      have := worth_le_split s fuel (all.filter inside)
      have := ih (all.filter (!inside ·))
      grind

def most (cubes : List Cube) : Rat := bound 1000000 cubes

/-- `most` bounds the worth under every labelling. -/
theorem worth_le_most (s : Nat → Bool) (cubes : List Cube) : worth s cubes ≤ most cubes :=
  worth_le_bound s _ cubes

/-- A term that is present where its guard holds, with a guarded weight and guarded factors. -/
structure Term where
  guard : Guard
  weight : List Cube
  factors : List (Guard × Nat)

def present (s : Nat → Bool) (factors : List (Guard × Nat)) : Monomial :=
  (factors.filter (holds s ·.1)).map (·.2)

def instantiate (s : Nat → Bool) (template : List Term) : Neuron :=
  (template.filter (holds s ·.guard)).map fun t => (worth s t.weight, present s t.factors)

def isWhole (r : Rat) (n : Nat) : Bool :=
  r.den.beq 1 && Int.casesOn r.num (·.beq n) fun _ => false

/-- `isWhole r n` accepts only if r = n. -/
theorem of_isWhole (r : Rat) (n : Nat) : isWhole r n = true → r = n := by
  obtain ⟨num, den, _, _⟩ := r
  cases num <;> simp only [isWhole, Bool.and_eq_true, Nat.beq_eq] <;> rintro ⟨rfl, ⟨⟩⟩
  rfl

/-- The cubes times the factors. The kernel runs bare recursors several times faster. -/
noncomputable def multiply (x : Nat → Rat) (cubes : List Cube) (factors : List (Guard × Nat)) :
    List Cube :=
  factors.rec cubes fun factor _ rest => factor.rec fun guard v =>
    (isWhole (x v) 1).rec
      (guard.casesOn ((isWhole (x v) 0).rec (scale [] (x v) rest) [])
        fun _ _ => rest ++ scale guard (x v - 1) rest)
      rest

/-- One step of `multiply`, without the recursors. -/
theorem multiply_cons (x : Nat → Rat) (cubes : List Cube) (guard : Guard) (v : Nat)
    (rest : List (Guard × Nat)) :
    multiply x cubes ((guard, v) :: rest) =
      if isWhole (x v) 1 then multiply x cubes rest
      else if guard = [] then
        if isWhole (x v) 0 then [] else scale [] (x v) (multiply x cubes rest)
      else multiply x cubes rest ++ scale guard (x v - 1) (multiply x cubes rest) := by
  simp only [multiply]
  cases isWhole (x v) 1 <;> cases guard <;> cases isWhole (x v) 0 <;> rfl

/-- `multiply` multiplies the worth by the factors that are present. -/
theorem worth_multiply (s : Nat → Bool) (x : Nat → Rat) (cubes : List Cube)
    (factors : List (Guard × Nat)) :
    worth s (multiply x cubes factors) = worth s cubes * product x (present s factors) := by
  induction factors with
  | nil => simp [multiply, present, product]
  | cons factor rest ih =>
    obtain ⟨guard, v⟩ := factor
    have step : product x (present s ((guard, v) :: rest))
        = (if holds s guard then x v else 1) * product x (present s rest) := by
      cases h : holds s guard <;> simp [present, h, product]
    have always : holds s [] = true := rfl
    have one : isWhole (x v) 1 = true → x v = 1 := of_isWhole (x v) 1
    have zero : isWhole (x v) 0 = true → x v = 0 := of_isWhole (x v) 0
    rw [step, multiply_cons]
    grind [worth_append, worth_scale, worth]

noncomputable def cubesAt (x : Nat → Rat) : List Term → List Cube
  | [] => []
  | t :: rest => multiply x (scale t.guard 1 t.weight) t.factors ++ cubesAt x rest

/-- The cubes at a point are worth the neuron's value there. -/
theorem worth_cubesAt (s : Nat → Bool) (x : Nat → Rat) (template : List Term) :
    worth s (cubesAt x template) = value x (instantiate s template) := by
  induction template with
  | nil => rfl
  | cons t rest ih =>
    simp only [cubesAt, worth_append, worth_multiply, worth_scale, ih]
    cases h : holds s t.guard <;> simp [instantiate, h, value] <;> grind

noncomputable def signsOk (template : List Term) (i : Nat) (p : Point) : Bool :=
  let cubes := cubesAt (p.getD · 0) template
  most (scale [] (-1) (given i true cubes)) ≤ 0 && most (given i false cubes) < 0

/-- If `signsOk` accepts, the neuron gives point `i` its label, under every labelling. -/
theorem signsOk_sound {template : List Term} {i : Nat} {p : Point}
    (ok : signsOk template i p = true) (s : Nat → Bool) :
    Fires (instantiate s template) p ↔ s i = true := by
  simp only [signsOk, Bool.and_eq_true, decide_eq_true_eq] at ok
  rw [Fires, ← worth_cubesAt, ← worth_given s i]
  generalize cubesAt (p.getD · 0) template = cubes at *
  have low := worth_le_most s (scale [] (-1) (given i true cubes))
  have high := worth_le_most s (given i false cubes)
  rw [worth_scale, show holds s [] = true from rfl] at low
  cases s i <;> grind

/-- How many of the guards hold. -/
def tally (guards : List Guard) : List Cube := guards.map (·, 1)

/-- A tally is worth the number of guards that hold. -/
theorem worth_tally {α : Type} (s : Nat → Bool) (guard : α → Guard) (items : List α) :
    worth s (tally (items.map guard)) = ((items.filter (holds s <| guard ·)).length : Nat) := by
  induction items with
  | nil => rfl
  | cons a rest ih =>
    simp only [tally, List.map_cons, worth] at *
    cases h : holds s (guard a) <;> simp [h] <;> grind

def fewHold (limit : Nat) (guards : List Guard) : Bool :=
  guards.length.ble limit || most (tally guards) ≤ limit

/-- If `fewHold` accepts, at most `limit` guards hold under any labelling. -/
theorem fewHold_sound {α : Type} {limit : Nat} {guard : α → Guard} {items : List α}
    (ok : fewHold limit (items.map guard) = true) (s : Nat → Bool) :
    (items.filter (holds s <| guard ·)).length ≤ limit := by
  simp only [fewHold, Bool.or_eq_true, decide_eq_true_eq, Nat.ble_eq, List.length_map] at ok
  rcases ok with short | bounded
  · exact Nat.le_trans (List.length_filter_le _ _) short
  · have := worth_le_most s (tally (items.map guard))
    rw [worth_tally] at this
    exact Rat.natCast_le_natCast.mp (Rat.le_trans this bounded)

def without (v u : Nat) : Rat := bif u.beq v then 0 else 1

/-- With `v` at 0 and all else at 1, a monomial vanishes exactly if it contains `v`. -/
theorem product_without (v : Nat) (monomial : Monomial) :
    product (without v) monomial = if v ∈ monomial then 0 else 1 := by
  induction monomial <;> grind [product, without, Nat.beq_eq]

/-- A term reads `v` unless it survives setting `v` to 0 and all else to 1. -/
noncomputable def readCubes (v : Nat) : List Term → List Cube
  | [] => []
  | t :: rest =>
    bif t.factors.any (·.2.beq v)
    then (t.guard, 1) :: multiply (without v) [(t.guard, -1)] t.factors ++ readCubes v rest
    else readCubes v rest

/-- `readCubes` is worth the number of terms that read `v`. -/
theorem worth_readCubes (s : Nat → Bool) (v : Nat) (template : List Term) :
    worth s (readCubes v template) = ((instantiate s template).countP (v ∈ ·.2) : Nat) := by
  induction template with
  | nil => rfl
  | cons t rest ih =>
    have step : (instantiate s (t :: rest)).countP (v ∈ ·.2) = (instantiate s rest).countP (v ∈ ·.2)
        + if holds s t.guard ∧ v ∈ present s t.factors then 1 else 0 := by
      cases h : holds s t.guard <;> simp [instantiate, h, List.countP_cons]
    rw [step, readCubes]
    cases h : t.factors.any (·.2.beq v)
    · have : v ∉ present s t.factors := by grind [present, Nat.beq_eq]
      simp [this, ih]
    · simp only [cond_true, List.cons_append, worth, worth_append, worth_multiply, product_without]
      by_cases g : holds s t.guard = true <;> by_cases p : v ∈ present s t.factors <;>
        simp [g, p, ih] <;> grind

def termOk (c : Class) (t : Term) : Bool :=
  t.factors.all (fun f => f.2.blt c.inputs
    && fewHold c.degree ((t.factors.filter (·.2.beq f.2)).map (·.1)))
  && c.order.all (fewHold · (t.factors.map (·.1)))
  && c.monomials.all fun listed => t.factors.all (·.1.isEmpty) && t.factors.map (·.2) ∈ listed

noncomputable def classOk (c : Class) (template : List Term) : Bool :=
  template.all (termOk c)
  && c.reads.all (fun k : Nat =>
    (List.range c.inputs).all fun v => most (readCubes v template) ≤ k)
  && c.terms.all (fewHold · (template.map (·.guard)))

/-- If `classOk` accepts, the neuron of every labelling is in the class. -/
theorem classOk_sound {c : Class} {template : List Term} (ok : classOk c template = true)
    (s : Nat → Bool) : c.Has (instantiate s template) := by
  simp only [classOk, termOk, Bool.and_eq_true, List.all_eq_true, Option.all_eq_true,
    decide_eq_true_eq, Nat.blt_eq, List.mem_range] at ok
  obtain ⟨⟨each, reads⟩, terms⟩ := ok
  have source : ∀ term ∈ instantiate s template, ∃ t ∈ template, term.2 = present s t.factors := by
    grind [instantiate]
  have inputs : ∀ term ∈ instantiate s template, ∀ v ∈ term.2, v < c.inputs := by
    intro term member v hv
    obtain ⟨t, ht, same⟩ := source term member
    obtain ⟨f, hf, rfl⟩ := List.mem_map.mp (same ▸ hv : v ∈ present s t.factors)
    exact ((each t ht).1.1 f (List.mem_filter.mp hf).1).1
  refine ⟨inputs, fun k hk v => ?_, fun term member v => ?_, fun r hr term member => ?_,
    fun r hr => ?_, fun listed hl term member => ?_⟩
  · by_cases small : v < c.inputs
    · have := Rat.le_trans (worth_le_most s _) (reads k hk v small)
      exact Rat.natCast_le_natCast.mp (worth_readCubes s v template ▸ this)
    · rw [List.countP_eq_zero.mpr fun term member hv =>
        small (inputs term member v (of_decide_eq_true hv))]
      omega
  · obtain ⟨t, ht, same⟩ := source term member
    by_cases hv : v ∈ term.2
    · obtain ⟨f, hf, rfl⟩ := List.mem_map.mp (same ▸ hv : v ∈ present s t.factors)
      refine Nat.le_trans (Nat.le_of_eq ?_)
        (fewHold_sound ((each t ht).1.1 f (List.mem_filter.mp hf).1).2 s)
      rw [same, present, List.count, List.countP_map, List.countP_filter,
        ← List.countP_eq_length_filter, List.countP_filter]
      exact List.countP_congr (by grind [Nat.beq_eq])
    · rw [List.count_eq_zero.mpr hv]; omega
  · obtain ⟨t, ht, same⟩ := source term member
    simpa [same, present] using fewHold_sound ((each t ht).1.2 r hr) s
  · simpa [instantiate] using fewHold_sound (terms r hr) s
  · obtain ⟨t, ht, same⟩ := source term member
    obtain ⟨unguarded, inside⟩ := (each t ht).2 listed hl
    rwa [same, present, List.filter_eq_self.mpr (by grind [holds])]

noncomputable def check (c : Class) (alphabet : List Rat) (size : Nat) (points : List Point)
    (template : List Term) : Bool :=
  points.length = size
  && points.all (fun p => p.length = c.inputs && p.all (· ∈ alphabet))
  && classOk c template
  && points.zipIdx.all fun (p, i) => signsOk template i p

/-- If the checker accepts, the class shatters the points. -/
theorem check_sound {c : Class} {alphabet : List Rat} {size : Nat} {points : List Point}
    (template : List Term) (ok : check c alphabet size points template = true) :
    Shatters c alphabet size points := by
  simp only [check, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at ok
  obtain ⟨⟨⟨count, inputs⟩, inClass⟩, signs⟩ := ok
  refine shatters_of_indexed count inputs fun s => ⟨_, classOk_sound inClass s, fun i h => ?_⟩
  exact signsOk_sound (signs (points[i], i) (by simp [List.mem_zipIdx_iff_getElem?, h])) s

end Shatterproof
