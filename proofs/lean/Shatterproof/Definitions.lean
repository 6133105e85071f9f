/-! # Definitions

Everything that a reader must trust to understand the theorems.

Inputs and weights come from a type `K`. The upper bounds hold in every ordered field, and so for
the reals. The lower bounds use `Rat`: a class with real weights contains those neurons, so it
shatters at least as much. A neuron may list a monomial twice; collecting its terms can only lower
its reads.

## Main declarations

* `Class.Has`: a neuron keeps to a class's limits.
* `Shatters`, `PseudoShatters`: what the VC dimension and the pseudo dimension count.
* `labellings`: how many labellings of some points a class realises.
* `binomials`, `choose`: the sums in Cover's count, and their terms. -/

namespace Shatterproof

/-- The values of the variables 0, 1, 2, … -/
abbrev Point (K : Type := Rat) := List K

/-- The variables of a product, each as often as its exponent. `[]` is the constant 1. -/
abbrev Monomial := List Nat

/-- A sum of weighted monomials. -/
abbrev Neuron (K : Type := Rat) := List (K × Monomial)

/-- Limits on a neuron. `none` is no limit. -/
structure Class where
  inputs : Nat
  reads : Option Nat
  degree : Nat
  order : Option Nat := none
  terms : Option Nat := none
  monomials : Option (List Monomial) := none

/-- The neuron keeps to the class's limits. -/
structure Class.Has {K : Type} (c : Class) (f : Neuron K) : Prop where
  inputs : ∀ term ∈ f, ∀ v ∈ term.2, v < c.inputs
  reads : ∀ k ∈ c.reads, ∀ v, f.countP (v ∈ ·.2) ≤ k
  degree : ∀ term ∈ f, ∀ v, term.2.count v ≤ c.degree
  order : ∀ r ∈ c.order, ∀ term ∈ f, term.2.length ≤ r
  terms : ∀ r ∈ c.terms, f.length ≤ r
  monomials : ∀ listed ∈ c.monomials, ∀ term ∈ f, term.2 ∈ listed

section
variable {K : Type} [Add K] [Mul K] [OfNat K 0] [OfNat K 1] [LE K]

/-- A monomial's value. -/
def product (x : Nat → K) : Monomial → K
  | [] => 1
  | v :: rest => x v * product x rest

/-- A neuron's value. -/
def value (x : Nat → K) : Neuron K → K
  | [] => 0
  | term :: rest => term.1 * product x term.2 + value x rest

/-- Zero fires. -/
def Fires (f : Neuron K) (p : Point K) : Prop := 0 ≤ value (p.getD · 0) f

/-- The points are `size` distinct points over the alphabet, and the class shatters them. -/
structure Shatters (c : Class) (alphabet : List K) (size : Nat) (points : List (Point K)) :
    Prop where
  count : points.length = size
  distinct : points.Nodup
  inputs : ∀ p ∈ points, p.length = c.inputs ∧ ∀ x ∈ p, x ∈ alphabet
  realises : ∀ label : Point K → Bool,
    ∃ f : Neuron K, c.Has f ∧ ∀ p ∈ points, (Fires f p ↔ label p = true)

/-- With a threshold for each of `size` distinct points, the outputs `activation (value f)` reach
the thresholds in every pattern. -/
structure PseudoShatters (c : Class) (activation : K → K) (size : Nat) (points : List (Point K)) :
    Prop where
  count : points.length = size
  distinct : points.Nodup
  realises : ∃ threshold : Point K → K, ∀ label : Point K → Bool, ∃ f : Neuron K, c.Has f ∧
    ∀ p ∈ points, (threshold p ≤ activation (value (p.getD · 0) f) ↔ label p = true)

/-- The labels are, point by point, whether the function is at least 0. -/
def Gives {P : Type} (g : P → K) : List P → List Bool → Prop
  | [], _ => True
  | _ :: _, [] => False
  | p :: points, label :: labels => (0 ≤ g p ↔ label = true) ∧ Gives g points labels

open Classical in
/-- How many lists of so many labels have the property. -/
noncomputable def howMany (property : List Bool → Prop) : Nat → Nat
  | 0 => if property [] then 1 else 0
  | m + 1 => howMany (fun l => property (true :: l)) m + howMany (fun l => property (false :: l)) m

/-- How many labellings of the points the class realises. -/
noncomputable def labellings (c : Class) (points : List (Point K)) : Nat :=
  howMany (fun labels => ∃ f : Neuron K,
    c.Has f ∧ Gives (fun p : Point K => value (p.getD · 0) f) points labels) points.length

end

/-- The binomial coefficient. -/
def choose : Nat → Nat → Nat
  | _, 0 => 1
  | 0, _ + 1 => 0
  | n + 1, r + 1 => choose n r + choose n (r + 1)

/-- `binomials d r b` is Σ_{i<b} C(r, i)·d^i, by Pascal's rule. -/
def binomials (d : Nat) : Nat → Nat → Nat
  | _, 0 => 0
  | 0, _ + 1 => 1
  | r + 1, b + 1 => binomials d r (b + 1) + d * binomials d r b

end Shatterproof
