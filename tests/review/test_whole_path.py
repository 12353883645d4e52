"""A terminologist's day on the command line, from the bundled sample."""

from review.sheets import load, store
from translate.storage.tbx import tbxfile


def test_from_a_memory_to_a_term_base_and_a_corpus_that_agree(run, sample, tmp_path):
    def succeed(*arguments):
        result = run(*arguments)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    sheet, base, marked = tmp_path / "review.xlsx", tmp_path / "client.tbx", tmp_path / "marked"
    languages = ("--source", "en", "--target", "sl")
    succeed("glossary", sample.with_suffix(".tmx"), *languages, "-o", sheet)
    rows = {row["source"]: row for row in load(sheet)}
    rows["shaft seal"]["status"] = "No"
    rows["pressure tank"]["target"] = "hidrofor"
    del rows["float switch"]
    store(sheet, [*rows.values(), {"source": "padlock", "target": "ključavnica"}])
    succeed("glossary", sample, *languages, "-o", sheet)

    succeed("export", sheet, "--to", "tbx", "-o", base)
    pairs = {unit.source: unit.target for unit in tbxfile.parsefile(str(base)).units}
    assert (pairs["pressure tank"], pairs["padlock"]) == ("hidrofor", "ključavnica")
    assert pairs.keys().isdisjoint({"shaft seal", "float switch"})

    succeed("normalise", sample, "--units", sheet, "-o", marked)
    text = (marked / sample.name).read_text()
    assert "<w>pressure</w> <w>tank</w></mwu>" in text
    assert "<w>float</w> <w>switch</w></mwu>" not in text

    left = {
        line.split("\t")[1] for line in succeed("terms", sample, "--exclude", base).splitlines()
    }
    assert "shaft seal" in left
    assert left.isdisjoint(pairs.keys() - pairs.values())
