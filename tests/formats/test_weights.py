import numpy as np
import pytest
from scipy.io import savemat

import hopfield_gui as hg
from hopfield_gui.analysis.result_files import weights_csv, weights_npy
from hopfield_gui.cli.main import main

MATRIX = np.array([[0, 0.5, -1.25], [2, 0, 10], [-3, 0.75, 0]])


@pytest.mark.parametrize(
    "text",
    [
        "0,0.5,-1.25\n2,0,10\n-3,0.75,0",
        "0, 0.5, -1.25,\r\n\r\n2, 0, 10,\r\n-3, .75, 0,\r\n,,,\r\n",
        "\ufeff0;0,5;−1,25\n2;0;10\n-3;0,75;0\n",
        "0 0,5 -1,25\n2   0 10\n-3 0,75 0\n",
        '0,"0,5","-1,25"\n2,0,10\n-3,"0,75",0\n',
        "W = [0 5e-1 -1.25;\n2 0 10;\n-3 3/4 0];",
        "[[ 0.    0.5  -1.25]\n [ 2.    0.   10.  ]\n [-3.    0.75  0.  ]]",
        "Weights of lab 3, 2026\n3\n,0,1,2\n0,0,0.5,-1.25\n1,2,0,10\n2,-3,0.75,0\n",
        "0,1,2\n0,0.5,-1.25\n2,0,10\n-3,0.75,0\nThe end\n",
        "\ts1\ts2\ts3\ns1\t0\t0.5\t-1.25\ns2\t2\t0\t10\ns3\t-3\t0.75\t0\n",
        "to,1,2,3\n1,0,0.5,-1.25\n2,2,0,10\n3,-3,0.75,0\n",
    ],
    ids=range(11),
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_table_is_read_however_it_was_written(tmp_path, text, encoding):
    (path := tmp_path / "w.csv").write_bytes(text.lstrip("\ufeff" * (encoding != "utf-8")).encode(encoding))
    assert np.array_equal(hg.load_weights(path), MATRIX)


def test_arrays_are_read(tmp_path):
    np.save(tmp_path / "w.npy", MATRIX)
    np.savez(tmp_path / "w.npz", patterns=np.ones((2, 3)), links=MATRIX)
    savemat(tmp_path / "w.mat", {"X": np.ones((3, 3)), "W": MATRIX, "n": 3})
    for name in ("w.npy", "w.npz", "w.mat"):
        assert np.array_equal(hg.load_weights(tmp_path / name), MATRIX)
    np.savez(tmp_path / "w.npz", first=MATRIX, second=MATRIX)
    with pytest.raises(hg.InputError, match="several square arrays: first, second"):
        hg.load_weights(tmp_path / "w.npz")


@pytest.mark.parametrize(
    ("name", "options"), [("hebb", {"scale": "1/P"}), ("anti-hebb", {}), ("projection", {})]
)
def test_the_programs_own_exports_read_back(tmp_path, name, options):
    memory = hg.train(hg.builtin_glyphs("digits", (7, 5)).pixels[:3], name, **options)
    for content in (weights_csv(memory, "Hebb · 5×7 · seed 1"), weights_npy(memory)):
        (path := tmp_path / "weights").write_bytes(content)
        np.testing.assert_allclose(hg.load_weights(path), memory.weights, atol=1e-15)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "square table"),
        (b"\x89PNG\0\0", "square table"),
        (b"1,2,3\n4,5,6\n", "2 rows of 3"),
        (b"0,1,2\n1,0\n2,1,0\n", "Line 2 has 2 numbers"),
        (b"0,1,x\n1,0,1\n2,1,0\n", "Line 1: “x”"),
        (b"0,1,2\n1,,1\n2,1,0\n", "Line 2"),
        (b'0,"1,250"\n1,0\n', "“1,250”"),
        (b"#DIV/0!,1,4\n1,0,1\n4,1,0\n", "Line 1"),
        (b"0,nan\n1,0\n", "must be a number"),
        (b"1," * 5000, "at most 4096"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, cause):
    (path := tmp_path / "w.csv").write_bytes(content)
    with pytest.raises(hg.InputError, match=f"w.csv: .*{cause}"):
        hg.load_weights(path)


def test_the_command_line_runs_a_file_of_weights(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    letters = hg.builtin_glyphs("opening").pixels[:2]
    np.save("letters.npy", letters)
    np.savetxt("w.csv", hg.train(letters, "hebb").weights, "%g", ",")
    assert (
        main(["recall", "letters.npy", "--weights", "w.csv", "--cut-links", "1-2,9-4", "--energy", "full"])
        == 0
    )
    output = capsys.readouterr().out
    assert "Weights: imported, 256×256" in output and "Links cut: 1-2, 4-9" in output
    assert "own: 2 of 2 recalled" in output
