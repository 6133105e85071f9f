import Shatterproof.Upper

/-! # Theorem 1, Corollary 3, and upper bounds as numbers

## Main declarations

* `theorem1`: m shattered points give 2^m ≤ (5dkn)^(2kn).
* `corollary3`: the same for the pseudo dimension, under any nondecreasing activation.
* `at_most_of_count`: a bound on the VC dimension that `decide +kernel` can check. -/

namespace Shatterproof

/-! The kernel shares the work on equal terms only if recursors are applied directly. The
differences are left as terms: as literals they have equal low bits, and collide in its cache. -/

/-- `choose`, along its row. -/
noncomputable def quickChoose (n r : Nat) : Nat :=
  Nat.rec 1 (fun r before => Nat.div (Nat.mul before (Nat.sub n r)) (Nat.succ r)) r

/-- `binomials`, summand by summand. -/
noncomputable def quickBinomials (d r b : Nat) : Nat :=
  Nat.rec 0 (fun b before => Nat.add before (Nat.mul (quickChoose r b) (Nat.pow d b))) b

/-- `factorial`. -/
noncomputable def quickFactorial (r : Nat) : Nat :=
  Nat.rec 1 (fun r before => Nat.mul (Nat.succ r) before) r

/-- The differences between `first` and the list's members, each from the one before. -/
noncomputable def deltas (rest : List Nat) : Nat → List Nat :=
  List.rec (fun _ => []) (fun b _ later a => Nat.sub b a :: later b) rest

/-- Σ_r `summand r` (Δ^r of the list)(0). -/
noncomputable def overDifferences (summand : Nat → Nat → Nat) (count : Nat) : List Nat → Nat → Nat :=
  Nat.rec (fun _ _ => 0) (fun _ later list r => List.rec 0 (fun first rest _ =>
    Nat.add (summand r first) (later (deltas rest first) (Nat.succ r))) list) count

/-- `countBySize`, in about (kn)² steps. -/
noncomputable def quickCount (t n k d m : Nat) : Nat :=
  overDifferences (fun r lists => min (lists / quickFactorial r) (quickChoose ((d + 1) ^ n - 1) r)
      * quickBinomials 1 m (r + t + 1))
    (k * n + 1) ((List.range' 0 (k * n + 1)).map fun s => quickBinomials d s (k + 1) ^ n) 0

/-- The quick count is the count. -/
theorem quickCount_eq (t n k d m : Nat) : quickCount t n k d m = countBySize t n k d m := by
  have hChoose : ∀ n r, quickChoose n r = choose n r := by
    intro n r
    induction r with
    | zero => cases n <;> rfl
    | succ r ih =>
      show quickChoose n r * (n - r) / (r + 1) = _
      rw [ih, ← choose_succ, Nat.mul_div_cancel _ (Nat.succ_pos r)]
  have hBinomials : ∀ d r b, quickBinomials d r b = binomials d r b := by
    intro d r b
    induction b with
    | zero => cases r <;> rfl
    | succ b ih => rw [binomials_succ, ← ih, ← hChoose]; rfl
  have hFactorial : ∀ r, quickFactorial r = factorial r := by
    intro r
    induction r with
    | zero => rfl
    | succ r ih => rw [factorial, ← ih]; rfl
  have hDeltas : ∀ w r count s, deltas ((List.range' (s + 1) count).map (difference w r))
      (difference w r s) = (List.range' s count).map (difference w (r + 1)) := by
    intro w r count
    induction count with
    | zero => exact fun _ => rfl
    | succ count ih =>
      intro s
      have unfold : ∀ a b rest, deltas (b :: rest) a = (b - a) :: deltas rest b :=
        fun _ _ _ => rfl
      simp only [List.range'_succ, List.map_cons, unfold, ih, difference]
  have hSum : ∀ (summand : Nat → Nat → Nat) w count r,
      sumBelow (fun r => summand r (difference w r 0)) r
        + overDifferences summand count ((List.range' 0 count).map (difference w r)) r
      = sumBelow (fun r => summand r (difference w r 0)) (r + count) := by
    intro summand w count
    induction count with
    | zero => exact fun _ => rfl
    | succ count ih =>
      intro r
      rw [show r + (count + 1) = r + 1 + count by omega, ← ih, sumBelow, ← hDeltas, Nat.add_assoc]
      rfl
  have := hSum (fun r lists => min (lists / factorial r) (choose ((d + 1) ^ n - 1) r)
    * binomials 1 m (r + t + 1)) (fun s => binomials d s (k + 1) ^ n) (k * n + 1) 0
  rw [sumBelow, Nat.zero_add, Nat.zero_add] at this
  simp only [quickCount, hChoose, hBinomials, hFactorial]
  exact this

/-- (3/2)^m ≤ 3·(4(dN + 1))^N, if the count reaches 2^m. -/
theorem countBySize_le (n k d m : Nat) :
    countBySize 1 n k d m * 3 ^ m ≤ 3 * (4 * (d * (k * n) + 1)) ^ (k * n) * 4 ^ m := by
  have size : ∀ r ≤ k * n, sizeBound n k d r ≤ (d * (k * n) + 1) ^ (k * n) := by
    intro r hr
    refine Nat.le_trans (Nat.min_le_left ..) (Nat.le_trans (Nat.div_le_self ..)
      (Nat.le_trans (difference_le ..) ?_))
    rw [Nat.zero_add, Nat.pow_mul]
    refine Nat.pow_le_pow_left (Nat.le_trans (binomials_le_pow d r k) (Nat.pow_le_pow_left ?_ k)) n
    exact Nat.succ_le_succ (Nat.mul_le_mul_left d hr)
  rw [countBySize, Nat.mul_pow]
  generalize (d * (k * n) + 1) ^ (k * n) = S at *
  have summand : ∀ r ≤ k * n, sizeBound n k d r * binomials 1 m (r + 1 + 1) * 3 ^ m
      ≤ 3 ^ (r + 1) * (S * 4 ^ m) := by
    intro r hr
    have := Nat.mul_le_mul (size r hr) (binomials_estimate (x := 1) (y := 3) (by omega) m (r + 1))
    simp only [Nat.one_pow, Nat.mul_one] at this
    rwa [Nat.mul_assoc, Nat.mul_left_comm (3 ^ (r + 1))]
  rw [Nat.mul_assoc, Nat.mul_assoc, ← Nat.mul_assoc]
  generalize S * 4 ^ m = B, k * n = N at *
  clear size
  induction N with
  | zero => simpa [sumBelow] using summand 0 (Nat.le_refl 0)
  | succ N ih =>
    rw [sumBelow, Nat.add_mul]
    refine Nat.le_trans (Nat.add_le_add (ih fun r hr => summand r (by omega))
      (summand _ (Nat.le_refl _))) ?_
    have := Nat.pow_le_pow_left (show 3 ≤ 4 by omega) N
    rw [← Nat.add_mul]
    exact Nat.mul_le_mul_right B (by simp only [Nat.pow_succ]; omega)

/-- The calculation for many points and a class that is not tiny. -/
theorem large_case {N d m : Nat} (many : 19 ≤ m) (wide : 4 ≤ d * N)
    (h : 2 ^ m * 3 ^ m ≤ 3 * (4 * (d * N + 1)) ^ N * 4 ^ m) : 2 ^ m ≤ (5 * (d * N)) ^ (2 * N) := by
  have grows : 9 * 8 ^ m ≤ 9 ^ m := by
    clear h
    induction many with
    | refl => decide
    | step _ ih => simp only [Nat.succ_eq_add_one, Nat.pow_succ]; omega
  have base := Nat.pow_le_pow_left (show 4 * (d * N + 1) ≤ 5 * (d * N) by omega) N
  rw [Nat.mul_comm 2 N, Nat.pow_mul, Nat.pow_two]
  rw [show 8 = 2 * 2 * 2 from rfl, show 9 ^ m = (3 * 3) ^ m from rfl] at grows
  have h := Nat.le_trans h (Nat.mul_le_mul_right _ (Nat.mul_le_mul_left 3 base))
  rw [show 4 ^ m = (2 * 2) ^ m from rfl] at h
  have positive := Nat.two_pow_pos m
  generalize (5 * (d * N)) ^ N = B at *
  simp only [Nat.mul_pow] at grows h
  generalize 2 ^ m = a, 3 ^ m = b at *
  have once : b ≤ 3 * B * a := Nat.le_of_mul_le_mul_left (c := a) (by grind) positive
  have twice := Nat.le_trans grows (Nat.mul_le_mul once once)
  exact Nat.le_of_mul_le_mul_left (c := 9 * (a * a)) (by grind)
    (Nat.mul_pos (by omega) (Nat.mul_pos positive positive))

/-- The small classes, one by one. -/
theorem small_cases : ∀ n < 3, ∀ k < 3, ∀ d < 102,
    (k + 1) * (n + 1) < 4 → (d + 1) * ((k + 1) * (n + 1)) < 4 ∨
      (5 * ((d + 1) * ((k + 1) * (n + 1)))) ^ (2 * ((k + 1) * (n + 1))) < 2 ^ 18 →
    let m := ((5 * ((d + 1) * ((k + 1) * (n + 1)))) ^ (2 * ((k + 1) * (n + 1)))).log2 + 1
    quickCount 1 (n + 1) (k + 1) (d + 1) m < 2 ^ m := by
  decide +kernel

section
variable {K : Type} [Lean.Grind.Field K] [LE K] {c : Class} {m size : Nat} {points : List (Point K)}

/-- Part of a shattered set is shattered. -/
theorem Shatters.take {alphabet : List K} (h : Shatters c alphabet size points) (le : m ≤ size) :
    Shatters c alphabet m (points.take m) :=
  ⟨by simp [h.count, le], h.distinct.sublist (List.take_sublist ..),
    fun p hp => h.inputs p (List.mem_of_mem_take hp),
    fun label => (h.realises label).imp fun _ hf => ⟨hf.1, fun p hp => hf.2 p (List.mem_of_mem_take hp)⟩⟩

/-- Part of a pseudo-shattered set is pseudo-shattered. -/
theorem PseudoShatters.take {σ : K → K} (h : PseudoShatters c σ size points) (le : m ≤ size) :
    PseudoShatters c σ m (points.take m) :=
  ⟨by simp [h.count, le], h.distinct.sublist (List.take_sublist ..), h.realises.imp fun _ all label =>
    (all label).imp fun _ hf => ⟨hf.1, fun p hp => hf.2 p (List.mem_of_mem_take hp)⟩⟩

end

variable {K : Type} [Lean.Grind.Field K] [LE K] [LT K] [Std.LawfulOrderLT K] [Std.IsLinearOrder K]
  [Lean.Grind.OrderedRing K]

/-- Corollary 3: Theorem 1's bound holds for the pseudo dimension, under any nondecreasing
activation. -/
theorem corollary3 (n k d m : Nat) (σ : K → K) (points : List (Point K)) (hn : 1 ≤ n) (hk : 1 ≤ k)
    (hd : 1 ≤ d) (rises : ∀ a b, a ≤ b → σ a ≤ σ b)
    (h : PseudoShatters { inputs := n, reads := some k, degree := d } σ m points) :
    2 ^ m ≤ (5 * d * k * n) ^ (2 * k * n) := by
  rw [Nat.mul_assoc (5 * d), Nat.mul_assoc 5, Nat.mul_assoc 2]
  have hN := Nat.mul_le_mul hk hn
  have Nd := Nat.mul_le_mul_right (k * n) hd
  have dN := Nat.mul_le_mul_left d hN
  by_cases large : 4 ≤ d * (k * n) ∧ 2 ^ 18 ≤ (5 * (d * (k * n))) ^ (2 * (k * n))
  · by_cases many : 19 ≤ m
    · exact large_case many large.1 (Nat.le_trans
        (Nat.mul_le_mul_right _ (pseudo_count_by_size h rises)) (countBySize_le n k d m))
    · exact Nat.le_trans (Nat.pow_le_pow_right (by omega) (by omega)) large.2
  have atLeast : ∀ a b, 1 ≤ a → a ≤ 5 * (d * (k * n)) → b ≤ 2 * (k * n) →
      a ^ b ≤ (5 * (d * (k * n))) ^ (2 * (k * n)) := fun a b ha x y =>
    Nat.le_trans (Nat.pow_le_pow_right ha y) (Nat.pow_le_pow_left x _)
  have few : k * n < 4 := Nat.lt_of_not_le fun _ => large
    ⟨by omega, Nat.le_trans (by decide) (atLeast 20 8 (by omega) (by omega) (by omega))⟩
  have low : d < 103 := Nat.lt_of_not_le fun _ => large
    ⟨by omega, Nat.le_trans (by decide) (atLeast 515 2 (by omega) (by omega) (by omega))⟩
  have := Nat.mul_le_mul_left k hn
  have := Nat.mul_le_mul_right n hk
  have small := small_cases (n - 1) (by omega) (k - 1) (by omega) (d - 1) (by omega)
  simp only [Nat.sub_add_cancel hn, Nat.sub_add_cancel hk, Nat.sub_add_cancel hd, quickCount_eq]
    at small
  have small := small few (by omega)
  refine (Nat.le_log2 (Nat.ne_of_gt (Nat.pow_pos (by omega)))).mp (Nat.le_of_not_lt fun more => ?_)
  exact Nat.not_le.mpr small (pseudo_count_by_size (h.take more) rises)

/-- Theorem 1: m shattered points give 2^m ≤ (5dkn)^(2kn), and 5 < 2e. -/
theorem theorem1 (n k d m : Nat) (alphabet : List K) (points : List (Point K)) (hn : 1 ≤ n)
    (hk : 1 ≤ k) (hd : 1 ≤ d)
    (h : Shatters { inputs := n, reads := some k, degree := d } alphabet m points) :
    2 ^ m ≤ (5 * d * k * n) ^ (2 * k * n) :=
  corollary3 n k d m id points hn hk hd (fun _ _ h => h) h.pseudo

/-- No more than `most` points are shattered, if the monomials or the count by size show it. -/
theorem at_most_of_count (n k d most : Nat)
    (shown : (d + 1) ^ n ≤ most ∨ quickCount 0 n k d most < 2 ^ most)
    (m : Nat) (alphabet : List K) (points : List (Point K))
    (h : Shatters { inputs := n, reads := some k, degree := d } alphabet m points) : m ≤ most := by
  rcases shown with few | count
  · exact Nat.le_trans (monomial_bound h.pseudo fun _ _ h => h) few
  · exact Nat.le_of_not_lt fun more =>
      Nat.not_le.mpr (quickCount_eq .. ▸ count) (count_by_size (h.take more))

end Shatterproof
