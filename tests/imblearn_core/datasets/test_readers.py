import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from imblearn_core import Dataset, InputError, load_dataset

KEEL = """@relation plants
@attribute height real [0.0, 9.0]
@attribute colour {red, green, blue}
@attribute kind {rose, moss, fern}
@inputs height, colour
@outputs kind
@data
1.5, red, rose
?, green, fern
-2, <null>, rose
"""
CSV = "height,colour,kind\n1.5,red,rose\n,green,fern\n-2,?,rose\n3.25,red,fern\n"


def contents(data):
    return data.X.astype(object).where(data.X.notna(), None).to_numpy().tolist(), data.y.tolist()


@pytest.mark.parametrize(
    "text",
    [
        KEEL,
        KEEL.replace("\n", "\r\n"),
        KEEL.replace("\n", "\r"),
        KEEL.replace("\n", "\n\n% a comment\n"),
        KEEL.replace("@attribute ", "@ATTRIBUTE\t").replace("@data", "@DATA"),
        KEEL.replace(" {", "{").replace(" [", "[").replace("puts", "put"),
        KEEL.replace("1.5, red, rose", "1.5,'red',\"rose\" % the first"),
        KEEL.replace("1.5, red, rose", "{0 1.5}"),
        KEEL.replace("?, green, fern", "{0 ?, 1 'green', 2 fern}"),
        KEEL.replace("1.5, red", "1.5, RED"),
        KEEL.replace("@inputs height, colour\n@outputs kind\n", ""),
    ],
)
def test_keel_and_arff(write, text):
    data = load_dataset(write("plants.dat", text))
    assert contents(data) == (
        [[1.5, "red"], [None, "green"], [-2, None]],
        ["rose", "fern", "rose"],
    )
    assert list(data.X["colour"].cat.categories) == ["red", "green", "blue"]
    assert list(data.y.cat.categories) == ["rose", "moss", "fern"]
    assert (data.name, data.folds) == ("plants", None)


def test_arff_quotes_protect_commas_percent_signs_and_spaces(write):
    text = (
        "@relation r\n@attribute 'tax rate' {'1,5 %', 'it\\'s'}\n@attribute note string\n"
        "@attribute c integer [1, 10]\n@data\n'1,5 %', x, 10\n'it\\'s','a, b',2.0\n"
    )
    data = load_dataset(write("quoted.arff", text))
    assert list(data.X) == ["tax rate", "note"]
    assert contents(data) == ([["1,5 %", "x"], ["it's", "a, b"]], ["10", "2.0"])
    assert list(data.y.cat.categories) == ["2.0", "10"]


def test_the_declared_output_is_the_class_and_undeclared_inputs_are_left_out(write):
    text = KEEL.replace("height, colour\n@outputs kind", "kind\n@outputs colour")
    data = load_dataset(write("plants.dat", text.replace("<null>", "blue")))
    assert (list(data.X), data.y.name) == (["kind"], "colour")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1.5, red, rose", "1.5, red", "line 8: 2 values where 3"),
        ("1.5, red", "tall, red", "line 8: 'tall' in 'height' is not a number"),
        ("-2,", "inf,", "line 10: 'inf'"),
        ("?, green", "?, pink", r"line 9: 'pink' is not a value of 'colour' \(red, green, blue\)"),
        ("green, fern", "green, ?", "line 9: no class"),
        ("real [0.0, 9.0]", "date", "line 2: 'height' has the type 'date'"),
        ("@attribute colour", "@attribute height", "line 3: .* declared twice"),
        ("@outputs kind", "@outputs knd", "line 6: .*Did you mean 'kind'"),
        ("@outputs kind", "@outputs kind, colour", "line 6: several outputs"),
        ("@data\n", "", "line 7: expected @attribute or @data"),
        ("1.5, red, rose", "{7 1}", "line 8: '7 1'"),
    ],
)
def test_keel_errors_name_the_line(write, old, new, message):
    with pytest.raises(InputError, match=f"plants.dat, {message}"):
        load_dataset(write("plants.dat", KEEL.replace(old, new)))


@pytest.mark.parametrize(
    "text",
    [
        CSV,
        CSV.replace(",", "\t"),
        CSV.replace(",", ", "),
        CSV.replace(",", ";").replace(".", ","),
        "sep=;\n" + CSV.replace(",", ";"),
        "\ufeff" + CSV.replace("\n", "\r\n"),
        "Plants of 2020\n\n" + CSV,
        "Plants of 2020,,\n,,\n" + CSV + ",,\n",
        "# made by a script, in May, by me\n" + CSV,
        CSV.replace("\n", ",\n"),
        CSV.replace("\n,", "\nNA,").replace("?", "NA"),
        CSV.replace("-2", "height,colour,kind\n−2"),
        CSV.partition("\n")[2],
        ",height,colour,kind\n0,1.5,red,rose\n1,,green,fern\n2,-2,?,rose\n3,3.25,red,fern\n",
        "ID,Class,height,colour\n7,rose,1.5,red\n8,fern,,green\n9,rose,-2,?\n10,fern,3.25,red\n",
    ],
)
def test_csv_as_people_save_it(write, text):
    assert contents(load_dataset(write("plants.csv", text))) == (
        [[1.5, "red"], [None, "green"], [-2, None], [3.25, "red"]],
        ["rose", "fern", "rose", "fern"],
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_encodings(write, encoding):
    data = load_dataset(write("plants.csv", CSV.replace("rose", "rosé"), encoding))
    assert data.y[0] == "rosé"


@pytest.mark.parametrize(
    ("text", "rows"),
    [("1,2,0\n3,4,1\n5,6,0\n", 3), ("0,1,2\n3,4,1\n5,6,0\n", 2), ("a,x,n\nb,x,y\na,z,y\n", 3)],
)
def test_a_first_row_of_data_is_not_taken_for_a_header(write, text, rows):
    assert len(load_dataset(write("plain.csv", text)).y) == rows


def test_target_and_nominal_choose_the_class_and_the_types(write):
    path = write("coded.csv", "kind,zip,region,size\n1,10,NA,2.5\n2,9,EU,1\n1.0,10,NA,3\n")
    data = load_dataset(path, target="kind", nominal=["zip", "region"])
    assert contents(data) == ([["10", "NA", 2.5], ["9", "EU", 1], ["10", "NA", 3]], ["1", "2", "1"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CSV.replace("-2", "#DIV/0!"), "line 4: '#DIV/0!' in 'height' is not a number"),
        (CSV.replace("3.25,red", "3.25,Red"), "line 5: 'red' and 'Red' in 'colour'"),
        (CSV.replace("green,fern", "green,"), "line 3: no class"),
        (CSV.replace("green,fern", "green,NA"), "line 3: no class"),
        ('n,c\n"1,200.5",a\n3.5,b\n', "line 2: '1,200.5' .* marks between thousands"),
        (CSV.replace("green,fern", "green,fern,7"), "line 3: 4 values where 3"),
        (CSV.replace("colour", "height"), "line 1: two columns are named 'height'"),
        ('n,c\n"1,200",a\n"3,400",b\n', "line 2: the comma of '1,200' in 'n' is ambiguous"),
        ("n,c\n12%,a\n15%,b\n", "line 2: '12%' in 'n' is not a number"),
        ("c,n\na,1.5\nb,2\n", "line 2: 1.5 in 'n' is a measurement"),
        ("class,label,n\na,b,1\n", "class and label could be the class"),
        ("height,kind\n", "no rows of data"),
        ("", "expected a table"),
    ],
)
def test_csv_errors_name_the_cause(write, text, message):
    with pytest.raises(InputError, match=message):
        load_dataset(write("plants.csv", text))


@given(
    st.lists(
        st.tuples(
            st.floats(allow_nan=False, allow_infinity=False),
            st.sampled_from(["a,b", 'say "c"', "d;e", "f g"]),
            st.sampled_from(["yes", "no"]),
        ),
        min_size=1,
    ),
    st.sampled_from(",;\t"),
)
def test_what_pandas_writes_comes_back(tmp_path, rows, separator):
    frame = pd.DataFrame(rows, columns=["number", "text", "answer"])
    frame.to_csv(tmp_path / "frame.csv", sep=separator)
    data = load_dataset(tmp_path / "frame.csv")
    assert contents(data) == ([list(row[:2]) for row in rows], [row[2] for row in rows])


def test_a_dataset_pairs_rows_by_position_and_checks_their_number():
    X = pd.DataFrame({"n": [1, 2], "t": ["a", "b"]}, index=[5, 3])
    data = Dataset("toy", X, np.array([1, 0]), folds=[2, 1])
    assert contents(data) == ([[1, "a"], [2, "b"]], [1, 0])
    assert data.folds.tolist() == [1, 0]
    with pytest.raises(InputError, match="X has 2 rows and y has 1"):
        Dataset("toy", X, [1])


def test_columns_that_identify_rows_are_left_out_with_a_note(write, caplog):
    rows = [f"{n * 7},{n % 3},{12 - n},P{n},{n * n},{n // 2},{n // 6},{n}" for n in range(12)]
    path = write("ids.csv", "\n".join([",acid,case,name,age,patientID,kind,row", *rows]))
    with caplog.at_level("INFO"):
        data = load_dataset(path)
    assert (list(data.X), data.y.name) == (["acid", "age"], "kind")
    assert "leaving out 'case', 'name', 'patientID', 'row'" in caplog.text
    assert "the class is 'kind'" in caplog.text
    chosen = load_dataset(path, target="kind", ignore=["name", "age"])
    assert list(chosen.X) == ["acid", "case", "patientID", "row"]


def test_an_accent_is_the_same_in_either_of_its_unicode_forms(write):
    data = load_dataset(write("accents.csv", "n,kind\n1,ros\u00e9\n2,rose\u0301\n"))
    assert data.counts.to_dict() == {"rosé": 2}


def test_an_identifier_in_arff_is_left_out_unless_it_is_a_declared_input(write):
    keel = KEEL.replace("height", "plant_id")
    arff = keel.replace("@inputs plant_id, colour", "")
    assert list(load_dataset(write("plants.arff", arff)).X) == ["colour"]
    assert list(load_dataset(write("plants.dat", keel)).X) == ["plant_id", "colour"]
