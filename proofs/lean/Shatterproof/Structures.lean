import Shatterproof.Counting

/-! # Counting structures by size

A structure is a sublist of all the non-constant monomials, within a budget of reads. A budget
holds one more than the reads that each variable has left, so 0 means overdrawn.

## Main declarations

* `howMany_structures`: the union bound over the structures of one size.
* `structures_le_difference`: r! times their number is at most Δ^r w(0).
* `length_le_reads`: a read-k structure has at most kn monomials beside the constant. -/

namespace Shatterproof

/-- For each variable, one more than the reads that it has left. -/
abbrev Budget := Nat → Nat

/-- What is left after reading each variable of the monomial. -/
def spend (b : Budget) (u : Monomial) : Budget := fun v => b v - if v ∈ u then 1 else 0

/-- The order of spending does not matter. -/
theorem spend_comm (b : Budget) (u w : Monomial) : spend (spend b u) w = spend (spend b w) u := by
  funext v; simp only [spend]; omega

/-- The lists of `s` monomials on `n` variables, the constant allowed, within the budget. -/
def lists (d s : Nat) : Nat → Budget → Nat
  | 0, _ => 1
  | n + 1, b => lists d s n b * binomials d s (b n)

/-- Only the budgets of the first `n` variables matter. -/
theorem lists_congr {d s n : Nat} {a b : Budget} (h : ∀ v < n, a v = b v) :
    lists d s n a = lists d s n b := by
  induction n with
  | zero => rfl
  | succ n ih => rw [lists, lists, ih fun v hv => h v (by omega), h n (by omega)]

/-- With equal budgets the count is a power. -/
theorem lists_const (d s n c : Nat) : lists d s n (fun _ => c) = binomials d s c ^ n := by
  induction n <;> simp_all [lists, Nat.pow_succ]

/-- The monomials on `n` variables with individual degree `d`, apart from the constant. -/
def nonconstant (d : Nat) : Nat → List Monomial
  | 0 => []
  | n + 1 => nonconstant d n ++ (List.range d).flatMap fun e =>
      ([] :: nonconstant d n).map (List.replicate (e + 1) n ++ ·)

/-- With the constant they are (d + 1)^n. -/
theorem length_nonconstant (d n : Nat) : (nonconstant d n).length + 1 = (d + 1) ^ n := by
  induction n with
  | zero => rfl
  | succ n ih =>
    simp only [nonconstant, List.length_append, List.length_flatMap, List.length_map,
      List.length_cons, List.map_const', List.sum_replicate_nat, List.length_range, Nat.pow_succ, ← ih]
    grind

/-- Each has a variable, and none past the first `n`. -/
theorem mem_nonconstant {d n : Nat} {u : Monomial} (h : u ∈ nonconstant d n) :
    u ≠ [] ∧ ∀ v ∈ u, v < n := by
  induction n generalizing u with
  | zero => simp [nonconstant] at h
  | succ n ih =>
    simp only [nonconstant, List.mem_append, List.mem_flatMap, List.mem_map, List.mem_cons] at h
    rcases h with old | ⟨e, -, w, hw, rfl⟩
    · have := ih old; grind
    · refine ⟨by simp, ?_⟩
      rcases hw with rfl | hw
      · simp
      · have := ih hw; grind

/-- The sum of `f` over the ways to spend on one of the monomials. -/
def step (U : List Monomial) (f : Budget → Nat) (b : Budget) : Nat :=
  (U.map fun u => f (spend b u)).sum

/-- The first monomial's share. -/
theorem step_cons (u : Monomial) (U : List Monomial) (f : Budget → Nat) (b : Budget) :
    step (u :: U) f b = f (spend b u) + step U f b := by simp [step]

/-- `step` is additive. -/
theorem step_add (U : List Monomial) (f g : Budget → Nat) (b : Budget) :
    step U (fun a => f a + g a) b = step U f b + step U g b := by
  induction U with
  | nil => rfl
  | cons u U ih => simp only [step_cons, ih]; omega

/-- `step` keeps inequalities. -/
theorem step_le {U : List Monomial} {f g : Budget → Nat} {a b : Budget} {c : Nat}
    (h : ∀ u ∈ U, c * f (spend a u) ≤ g (spend b u)) : c * step U f a ≤ step U g b := by
  induction U with
  | nil => simp [step]
  | cons u U ih =>
    simp only [step_cons, Nat.mul_add]
    exact Nat.add_le_add (h u (by simp)) (ih fun w hw => h w (by simp [hw]))

private theorem sum_map_mul {U : List Monomial} {f g : Monomial → Nat} {c : Nat}
    (h : ∀ u ∈ U, f u = g u * c) : (U.map f).sum = (U.map g).sum * c := by
  induction U with
  | nil => simp
  | cons u U ih => simp [Nat.add_mul, h u, ih fun w hw => h w (by simp [hw])]

/-- A further place holds the constant or some other monomial. -/
theorem lists_succ (d s n : Nat) (b : Budget) :
    lists d (s + 1) n b = lists d s n b + step (nonconstant d n) (lists d s n) b := by
  induction n with
  | zero => rfl
  | succ n ih =>
    have old : step (nonconstant d n) (lists d s (n + 1)) b
        = step (nonconstant d n) (lists d s n) b * binomials d s (b n) :=
      sum_map_mul fun u hu => by
        have : n ∉ u := fun h => Nat.lt_irrefl n ((mem_nonconstant hu).2 n h)
        simp [lists, spend, this]
    have new : ∀ e, step (([] :: nonconstant d n).map (List.replicate (e + 1) n ++ ·))
        (lists d s (n + 1)) b = lists d (s + 1) n b * binomials d s (b n - 1) := by
      intro e
      have empty : spend b [] = b := by funext v; simp [spend]
      rw [ih]
      conv => rhs; rw [← empty, empty]; lhs; lhs; rw [← empty]
      rw [← step_cons, step, List.map_map]
      refine sum_map_mul fun u _ => ?_
      have : lists d s n (spend b (List.replicate (e + 1) n ++ u)) = lists d s n (spend b u) :=
        lists_congr fun v hv => by simp [spend, Nat.ne_of_lt hv]
      simp only [Function.comp, lists, this]; simp [spend]
    have all : ∀ count, step ((List.range count).flatMap fun e =>
        ([] :: nonconstant d n).map (List.replicate (e + 1) n ++ ·)) (lists d s (n + 1)) b
        = count * (lists d (s + 1) n b * binomials d s (b n - 1)) := by
      intro count
      induction count with
      | zero => simp [step]
      | succ count more =>
        rw [Nat.succ_mul, ← more, ← new count, List.range_succ, List.flatMap_append,
          List.flatMap_singleton]
        simp only [step, List.map_append, List.sum_append]
    have split : ∀ A B f, step (A ++ B) f b = step A f b + step B f b := by simp [step]
    rw [nonconstant, split, old, all, lists, lists, ih]
    cases b n <;> simp only [binomials, Nat.zero_sub, Nat.add_sub_cancel] <;> grind

/-- The sublists of `r` monomials, each weighted by `ok` of the budget that it leaves. -/
def structures (ok : Budget → Nat) : List Monomial → Nat → Budget → Nat
  | _, 0, b => ok b
  | [], _ + 1, _ => 0
  | u :: U, r + 1, b => structures ok U (r + 1) b + structures ok U r (spend b u)

/-- A structure with r + 1 monomials arises in r + 1 ways from one with r. -/
theorem structures_succ (ok : Budget → Nat) (U : List Monomial) (r : Nat) (b : Budget) :
    (r + 1) * structures ok U (r + 1) b ≤ step U (structures ok U r) b := by
  induction U generalizing r b with
  | nil => simp [structures]
  | cons u U ih =>
    cases r with
    | zero =>
      have := ih 0 b
      simp only [step, structures, List.map_cons, List.sum_cons] at *; omega
    | succ r =>
      have moved : step U (structures ok U r) (spend b u)
          = step U (fun a => structures ok U r (spend a u)) b := by
        simp only [step, spend_comm b u]
      have parts : step U (structures ok (u :: U) (r + 1)) b
          = step U (structures ok U (r + 1)) b + step U (structures ok U r) (spend b u) := by
        rw [moved, ← step_add]; simp only [step, structures]
      have := ih (r + 1) b
      have := ih r (spend b u)
      rw [step_cons, parts]; simp only [structures]; grind

/-- r!. -/
def factorial : Nat → Nat
  | 0 => 1
  | r + 1 => (r + 1) * factorial r

/-- r! is positive. -/
theorem factorial_pos (r : Nat) : 0 < factorial r := by
  induction r <;> simp_all [factorial]

/-- The r-th forward difference of `w`. -/
def difference (w : Nat → Nat) : Nat → Nat → Nat
  | 0, s => w s
  | r + 1, s => difference w r (s + 1) - difference w r s

private def steps (d n s : Nat) : Nat → Budget → Nat
  | 0 => lists d s n
  | r + 1 => step (nonconstant d n) (steps d n s r)

private theorem steps_succ (d n s r : Nat) (b : Budget) :
    steps d n (s + 1) r b = steps d n s r b + steps d n s (r + 1) b := by
  induction r generalizing b with
  | zero => exact lists_succ d s n b
  | succ r ih => rw [steps, funext ih, step_add]; rfl

/-- The read-k structures with r non-constant monomials. -/
def sized (n k d r : Nat) : Nat := structures (lists d 0 n) (nonconstant d n) r fun _ => k + 1

/-- r!·S_r ≤ Δ^r w(0), where w(s) = (Σ_{i≤k} C(s, i)·d^i)^n. -/
theorem structures_le_difference (n k d r : Nat) :
    factorial r * sized n k d r ≤ difference (fun s => binomials d s (k + 1) ^ n) r 0 := by
  have closed : ∀ r s, difference (fun s => binomials d s (k + 1) ^ n) r s
      = steps d n s r fun _ => k + 1 := by
    intro r
    induction r with
    | zero => exact fun s => (lists_const d s n _).symm
    | succ r ih => intro s; rw [difference, ih, ih, steps_succ]; omega
  rw [closed, sized]
  generalize (fun _ : Nat => k + 1) = b
  induction r generalizing b with
  | zero => simp [factorial, structures, steps]
  | succ r ih =>
    refine Nat.le_trans ?_ (step_le fun u _ => ih (spend b u))
    rw [factorial, Nat.mul_comm (r + 1), Nat.mul_assoc]
    exact Nat.mul_le_mul_left _ (structures_succ ..)

/-- A difference is at most its last value. -/
theorem difference_le (w : Nat → Nat) (r s : Nat) : difference w r s ≤ w (s + r) := by
  induction r generalizing s with
  | zero => exact Nat.le_refl _
  | succ r ih => have := ih (s + 1); rw [difference, show s + (r + 1) = s + 1 + r by omega]; omega

/-- S_r ≤ C(D − 1, r), where D is the number of monomials. -/
theorem structures_le_choose (n k d r : Nat) : sized n k d r ≤ choose ((d + 1) ^ n - 1) r := by
  have one : ∀ n b, lists d 0 n b ≤ 1 := by
    intro n b
    induction n with
    | zero => exact Nat.le_refl _
    | succ n ih => rw [lists]; cases b n <;> simp [binomials, ih]
  rw [← length_nonconstant, Nat.add_sub_cancel, sized]
  generalize nonconstant d n = U, (fun _ : Nat => k + 1) = b
  induction U generalizing r b with
  | nil => cases r <;> simp [structures, choose, one]
  | cons u U ih =>
    cases r with
    | zero => simp [structures, choose, one]
    | succ r =>
      have := ih r (spend b u); have := ih (r + 1) b
      simp only [structures, List.length_cons, choose]; omega

/-- If each structure of size r gives at most `most` labellings, all give `most` times as many as
they are. -/
theorem howMany_structures {d n m most : Nat} (U : List Monomial) (r : Nat) (b : Budget)
    (A : List Monomial → List Bool → Prop) (each : ∀ s, s.length = r → howMany (A s) m ≤ most) :
    howMany (fun l => ∃ s : List Monomial, s.Sublist U ∧ s.length = r ∧
      (∀ v < n, s.countP (v ∈ ·) < b v) ∧ A s l) m ≤ structures (lists d 0 n) U r b * most := by
  have empty : ∀ (U : List Monomial) (b : Budget) (A : List Monomial → List Bool → Prop),
      howMany (A []) m ≤ most → howMany (fun l => ∃ s : List Monomial, s.Sublist U ∧ s.length = 0 ∧
        (∀ v < n, s.countP (v ∈ ·) < b v) ∧ A s l) m ≤ lists d 0 n b * most := by
    intro U b A each
    by_cases ok : ∀ v < n, 0 < b v
    · have one : ∀ j ≤ n, lists d 0 j b = 1 := by
        intro j hj
        induction j with
        | zero => rfl
        | succ j ih =>
          obtain ⟨c, hc⟩ := Nat.exists_eq_succ_of_ne_zero (Nat.ne_of_gt (ok j hj))
          simp [lists, ih (by omega), hc, binomials]
      rw [one n (Nat.le_refl n), Nat.one_mul]
      refine Nat.le_trans (howMany_mono m fun l _ ⟨s, _, zero, _, a⟩ => ?_) each
      exact List.eq_nil_of_length_eq_zero zero ▸ a
    · rw [howMany_none m fun l ⟨s, _, _, fits, _⟩ => ok fun v hv => Nat.zero_lt_of_lt (fits v hv)]
      exact Nat.zero_le _
  induction U generalizing r b A with
  | nil =>
    cases r with
    | zero => exact empty _ b A (each [] rfl)
    | succ r => rw [howMany_none m (by simp)]; exact Nat.zero_le _
  | cons u U ih =>
    cases r with
    | zero => exact empty _ b A (each [] rfl)
    | succ r =>
      rw [structures, Nat.add_mul]
      refine Nat.le_trans (howMany_le_add _ _ m ?_) (Nat.add_le_add (ih (r + 1) b A each)
        (ih r (spend b u) (fun s => A (u :: s)) fun s hs => each _ (by simp [hs])))
      rintro l ⟨s, sub, length, fits, a⟩
      cases sub with
      | cons _ sub => exact .inl ⟨s, sub, length, fits, a⟩
      | cons_cons _ sub =>
        refine .inr ⟨_, sub, by simpa using length, fun v hv => ?_, a⟩
        have := fits v hv
        simp only [List.countP_cons, spend, decide_eq_true_eq] at this ⊢; omega

/-- The monomials other than the constant are at most the reads of all the variables. -/
theorem length_le_reads {n k : Nat} {s : List Monomial} (inputs : ∀ u ∈ s, ∀ v ∈ u, v < n)
    (reads : ∀ v, s.countP (v ∈ ·) ≤ k) : s.countP (· ≠ []) ≤ k * n := by
  have union : ∀ (p q r : Monomial → Bool) (s : List Monomial), (∀ u, r u → p u ∨ q u) →
      s.countP r ≤ s.countP p + s.countP q := by
    intro p q r s h
    induction s with
    | nil => simp
    | cons u s ih => have := h u; simp only [List.countP_cons]; grind
  have below : ∀ j, s.countP (fun u => u.any (· < j)) ≤ k * j := by
    intro j
    induction j with
    | zero => simp
    | succ j ih =>
      refine Nat.le_trans (union (fun u => u.any (· < j)) (j ∈ ·) _ s ?_) (Nat.add_le_add ih (reads j))
      simp only [List.any_eq_true, decide_eq_true_eq]; grind
  refine Nat.le_trans (List.countP_mono_left fun u hu some => ?_) (below n)
  cases u with
  | nil => simp at some
  | cons v u => simp [inputs _ hu v]

end Shatterproof
