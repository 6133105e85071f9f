import pytest

from shatterproof.proofs import audit


@pytest.fixture(scope="session")
def audited():
    """The audit of a shipped paper, which is run once."""
    results = {}

    def result_of(paper):
        if paper.title not in results:
            results[paper.title] = audit(paper=paper)
        return results[paper.title]

    return result_of
