from functools import partial

import numpy as np
import pandas as pd
import pytest

from imbstats.errors import InputError
from imbstats.selection import select as selection

select = partial(selection.select, higher_is_better=True)

ROWS = [("iris", 91.5, 90.1), ("wine", 85.3, 86.0), ("zoo", 70.0, 65.25)]


def wide(header, row="{d},{a},{b}", footer=""):
    lines = [
        row.format(i=i, d=d, a=a, b=b, mean=round((a + b) / 2, 1), gap=b - a, n=100 + 7 * i)
        for i, (d, a, b) in enumerate(ROWS)
    ]
    return "\n".join([header, *lines, footer])


def long(header, row="{d},{m},{x}", folds=(0,)):
    runs = [(d, m, x) for d, *scores in ROWS for m, x in zip("AB", scores, strict=True)]
    lines = [
        row.format(d=d, m=m, x=x + gap, fold=fold, i=i * len(folds) + fold, k=ord(m), n=len(d))
        for i, (d, m, x) in enumerate(runs)
        for fold, gap in enumerate(folds)
    ]
    return "\n".join([header, *lines])


TWO = (-1, 1)
LAYOUTS = {
    "titles": wide("Table 3: accuracy\nRun on, say, 2 cores\n\ndataset,A,B"),
    "metadata": wide("Author,Ann\nYear,2024\n,,\ndataset,A,B"),
    "title as wide as the table": wide("Accuracy, 10 folds, C4.5\ndataset,A,B"),
    "comments": wide("# made by run.py\ndataset,A,B", footer="# done"),
    "empty rows and columns": wide(",,,,\n,dataset,,A,B\n", ",{d},,{a},{b}\n,,,,"),
    "empty corner": wide(",A,B"),
    "no corner": wide("A,B"),
    "unknown corner": wide("Collection,A,B"),
    "corner for both": wide("Dataset \\ Method,A,B"),
    "names last": wide("A,B,dataset", "{a},{b},{d}"),
    "saved index": wide(",dataset,A,B", "{i},{d},{a},{b}"),
    "saved index twice": wide(",Unnamed: 0,A,B", "{i},{d},{a},{b}"),
    "saved index of joined frames": wide(",dataset,A,B", "0,{d},{a},{b}"),
    "R's row numbers": wide("dataset,A,B", "{n},{d},{a},{b}"),
    "numbered": wide("No.,Name,A,B", "{i},{d},{a},{b}"),
    "id and name": wide("task_id,dataset,A,B", "{n},{d},{a},{b}"),
    "descriptions": wide("dataset,#Ex.,n_features,IR,A,B", "{d},{n},4,1.{n},{a},{b}"),
    "rows and columns": wide("dataset,rows,columns,A,B", "{d},{n},4,{a},{b}"),
    "long, rows and columns": long("dataset,rows,columns,model,acc", "{d},{n},4,{m},{x}", TWO),
    "one classifier": wide("dataset,classifier,A,B", "{d},SVM,{a},{b}"),
    "descriptions by letter": wide("dataset,n,d,A,B", "{d},{n},4,{a},{b}"),
    "dashes for units": wide("dataset,A,B\n,-,-"),
    "loosely named summaries": wide("dataset,A,B", footer="Average over 5 runs,1,2\nR+,3,4"),
    "best, mean and deviation": wide(
        ",A,,,B,,\nf,Best,Mean,Std,Best,Mean,Std", "{d},1,{a},2,3,{b},4"
    ),
    "statistics in rows": wide("Function,,A,B", "{d},Mean,{a},{b}\n,Std,1,2\n,Best,3,4"),
    "long, size of folds": long(
        "dataset,model,fold,n_train,acc", "{d},{m},{fold},9{fold},{x}", TWO
    ),
    "remarks": wide("dataset,A,B,notes,verdict,", "{d},{a},{b},,good,rerun"),
    "summary rows": wide("dataset,A,B", footer="\nAvg.,82,80\nAverage_Rank,1,2\nW/T/L,2/0/1,-"),
    "summary on top": wide("dataset,A,B\nMean,82.3,80.5"),
    "extremes": wide("dataset,A,B", footer="Min,70,65.25\nMax,91.5,90.1\nwin,2,1\np-value,,<0.05"),
    "summary columns": wide(
        "dataset,A,B,Mean,Std,Best,B - A", "{d},{a},{b},{mean},0.5,A,{gap:.1f}"
    ),
    "footnote": wide("dataset,A,B", footer="\nSource: our runs, in 2024\n* significant"),
    "section headings": wide("dataset,A,B\nSmall data sets,,"),
    "repeated header": wide("dataset,A,B", "{d},{a},{b}\ndataset,A,B"),
    "units row": wide("dataset,A,B\n,(%),(%)"),
    "groups of methods": wide(",Baselines,Ours\ndataset,A,B"),
    "train and test": wide(",A,,B\nData,Train,Tst,Train,Tst", "{d},99,{a},98,{b}"),
    "splits on top": wide(",Train,,Test,\ndataset,A,B,A,B", "{d},99,98,{a},{b}"),
    "splits in names": wide("dataset,A_train,A_test,B (train),B (test)", "{d},99,{a},98,{b}"),
    "splits in rows": wide("dataset,phase,A,B", "{d},train,99,98\n{d},test,{a},{b}"),
    "merged names": wide("dataset,phase,A,B", "{d},train,99,98\n,test,{a},{b}"),
    "deviations in names": wide("dataset,A_mean,A_std,B_mean,B_std", "{d},{a},1.1,{b},1.2"),
    "deviations beside": wide("dataset,A,std,B,std", "{d},{a},1.1,{b},1.2"),
    "deviations below": wide(",A,,B,\ndataset,mean,std,mean,std", "{d},{a},1.1,{b},1.2"),
    "deviations in rows": wide("dataset,stat,A,B", "{d},mean,{a},{b}\n{d},std,1.1,1.2"),
    "one metric in names": wide("dataset,A_acc,B_acc"),
    "folds in rows": wide("dataset,fold,A,B", "{d},1,{a},{b}\n{d},2,{a},{b}\n{d},mean,{a},{b}"),
    "folds in row names": wide("dataset,A,B", "{d}_fold1,{a},{b}\n{d}_fold2,{a},{b}"),
    "folds in names": wide("dataset,A_fold1,A_fold2,B_fold1,B_fold2", "{d},{a},{a},{b},{b}"),
    "long, folds in names": long("dataset,method,acc_seed1,acc_seed7", "{d},{m},{x},{x}"),
    "mean of the metric": wide("dataset,A,B,Mean accuracy,Delta", "{d},{a},{b},{mean},{gap:.1f}"),
    "folds in header": wide(",A,,B,\ndataset,fold1,fold2,fold1,fold2", "{d},{a},{a},{b},{b}"),
    "methods in rows": "Model,iris,wine,zoo,Avg\nA,91.5,85.3,70,82.3\nB,90.1,86,65.25,80.5\n",
    "methods in rows, described": "Method,Venue,Year,Params (M),iris,wine,zoo\n"
    "A,ICML,2019,3.5,91.5,85.3,70\nB,KDD,2020,11.2,90.1,86,65.25\n",
    "long": long("dataset,method,accuracy"),
    "long, other names": long("Score,ALGORITHM_NAME,Data Set", "{x},{m},{d}"),
    "long, unknown metric": long("dataset,method,xyz"),
    "long, unknown method column": long("dataset,variable,value"),
    "long, unknown data set column": long("collection,method,acc"),
    "long, letter case": long("dataset,method,acc", "{d},{m},{x}").replace("zoo,B", "zoo,b"),
    "long, saved index": long(",dataset,method,acc", "{i},{d},{m},{x}"),
    "long, folds": long("dataset,method,Fold,acc", "{d},{m},{fold},{x}", TWO),
    "long, numbered splits": long("dataset,method,split,acc", "{d},{m},{fold},{x}", TWO),
    "long, seeds": long("dataset,method,seed,acc", "{d},{m},{fold},{x}", TWO),
    "long, own seeds": long("dataset,method,seed,acc", "{d},{m},{i},{x}", TWO),
    "long, plain repeats": long("dataset,method,acc", folds=TWO),
    "long, folds across": long("dataset,method,fold_1,fold_2,mean", "{d},{m},{x},{x},{x}"),
    "long, train and test": long("dataset,model,train_acc,test_acc", "{d},{m},99,{x}"),
    "long, deviation": long("dataset,model,mean,std", "{d},{m},{x},0.{i}"),
    "long, named deviation": long("dataset,model,acc_mean,acc_std", "{d},{m},{x},0.{i}"),
    "long, metric column": long("dataset,model,metric,value", "{d},{m},acc,{x}"),
    "long, other columns": long(
        "run_id,dataset,rows,model,k,version,acc,comment", "r{i},{d},{n},{m},{k},0.{k}.1,{x},ok {i}"
    ),
    "MLflow": long(
        "run_id,experiment_id,status,start_time,metrics.acc,params.lr,params.seed,params.model,"
        "params.dataset,tags.mlflow.runName",
        "f{i}a,1,FINISHED,2024-01-01 10:{i},{x},0.{k},{fold},{m},{d},bold-owl-{i}",
        TWO,
    ),
    "Weights & Biases": long(
        '"Name","State","Notes","Created","Sweep","dataset","model","seed","test/acc"',
        '"run-{i}","finished","-","2024-01-01T10:{i}","","{d}","{m}","{fold}","{x}"',
        TWO,
    ),
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_gives_the_same_scores(text, read, matrix, clean):
    assert matrix(read(text)) == clean


@pytest.mark.parametrize(
    "text",
    [
        wide(",A,,B,\ndataset,acc,time,acc,time", "{d},{a},1,{b},2"),
        wide(",acc,,time,\ndataset,A,B,A,B", "{d},{a},{b},1,2"),
        wide("dataset,A_acc,A_time,B_acc,B_time", "{d},{a},1,{b},2"),
        wide("dataset,metric,A,B", "{d},acc,{a},{b}\n{d},time,1,2"),
        wide("dataset,what,A,B", "{d},acc,{a},{b}\n{d},time,1,2"),
        long("dataset,model,acc,time", "{d},{m},{x},{i}"),
        long("dataset,config,acc,time,xyz", "{d},{m},{x},{i},{i}.5"),
        long("dataset,model,metric,value", "{d},{m},acc,{x}\n{d},{m},time,{i}"),
        long("dataset,model,variable,value", "{d},{m},acc,{x}\n{d},{m},time,{i}"),
        ",iris,,wine,,zoo,\nMethod,acc,time,acc,time,acc,time\n"
        "A,91.5,1,85.3,1,70,1\nB,90.1,2,86,2,65.25,2",
    ],
)
def test_metrics_are_never_ranked_against_each_other(text, read, matrix, clean):
    assert matrix(read(text), metric="acc") == clean
    with pytest.raises(InputError, match=r"(?s)Which of the . metrics.*acc.*time"):
        select(read(text))


def test_keep_and_transpose(read, matrix, clean):
    assert "Avg" in read(wide("dataset,A,B", footer="Avg,1,2"), keep="Avg").levels("dataset")
    assert matrix(read(pd.DataFrame(clean).T.to_csv(), transpose=True)) == clean
    assert matrix(read(wide("Method,A,B"), dataset_column="Method")) == clean


@pytest.mark.parametrize("corner", ["dataset", "", "Title, with a comma\ndataset"])
def test_numbers_as_names_of_methods(corner, read):
    assert read(wide(f"{corner},1,0.50")).levels("method") == ["1", "0.50"]


def test_numbers_as_names_of_data_sets(read):
    years = "{},A,B\n2019,0.5,0.6\n{},0.7,0.8\n2021,0.2,0.1\n"
    assert read(years.format("xyz", 2020)).levels("dataset") == ["2019", "2020", "2021"]
    assert read(years.format("task", 31)).levels("dataset") == ["2019", "31", "2021"]
    with pytest.raises(InputError, match="Is 'xyz' a method"):
        read(years.format("xyz", 31))


def test_a_table_of_scores_alone(read):
    scores = read("A,B\n0.5,0.6\n0.5,0.7\n0.4,0.1\n")
    assert (scores.levels("method"), scores.levels("dataset")) == (["A", "B"], ["1", "2", "3"])


@pytest.mark.parametrize("levels", [("0", "0.1"), ("low", "high")])
def test_several_id_columns(levels, read):
    scores = read(wide("dataset,noise,A,B", "\n".join("{d}," + x + ",{a},{b}" for x in levels)))
    assert scores.levels("method") == ["A", "B"]
    (panel,) = select(scores, where=f"noise={levels[1]}")
    assert panel.datasets == tuple(f"{name}/{levels[1]}" for name, *_ in ROWS)


def test_a_setting_is_a_factor_even_if_each_run_has_its_own_seed(read):
    row = "{d},{m},0.1,{i}1,{x}\n{d},{m},0.5,{i}2,1"
    (panel,) = select(read(long("dataset,model,lr,seed,acc", row, TWO)))
    assert panel.methods == ("A/0.1", "A/0.5", "B/0.1", "B/0.5")
    assert not panel.paired
    assert panel.values[0].tolist() == [91.5, 1, 90.1, 1]


def test_a_grouped_and_aggregated_frame(read, matrix, clean):
    runs = pd.DataFrame(clean).stack().rename_axis(["dataset", "model"]).rename("acc").reset_index()
    means = pd.concat([runs, runs]).groupby(["dataset", "model"]).agg(["mean", "std"])
    assert matrix(means) == matrix(read(means.to_csv())) == clean


def test_a_column_may_have_the_name_of_an_axis(read):
    assert read(LAYOUTS["long, rows and columns"]).levels("rows") == ["4", "3"]
    assert read(wide("name,rows,A,B", "{d},{n},{a},{b}"), dataset_column="rows").levels(
        "dataset"
    ) == ["100", "107", "114"]


@pytest.mark.parametrize("plain", [False, True])
def test_score_columns_leave_the_names_as_they_are(plain, read, matrix, clean):
    text = wide("dataset,A,C,B", "{d},{a},{gap},{b}")
    assert matrix(read(text, score_column=["A", "B"], plain=plain)) == clean


def test_pattern(read):
    text = wide("dataset,k_NN_OVO,SVM_OVO,SVM_OVA", "{d},{a},{b},{mean}")
    (panel,) = select(read(text, pattern="{classifier}_{scheme}"))
    assert panel.factors == {"classifier": ("k_NN", "SVM", "SVM"), "scheme": ("OVO", "OVO", "OVA")}
    with pytest.raises(InputError, match="'k_NN_OVO' does not fit"):
        read(text, pattern="{classifier}-{scheme}")
    with pytest.raises(InputError, match="as a \\+ b_c or as a_b \\+ c"):
        read(wide("dataset,a_b_c,x_y"), pattern="{p}_{q}")


def test_a_factor_in_rows_beside_one_in_columns(read):
    text = wide("classifier,dataset,ROS,none", "SVM,{d},{a},{b}\nkNN,{d},1,2")
    with pytest.raises(InputError, match=r"(?s)ROS and none.*columns=method"):
        select(read(text))
    (panel,) = select(read(text, layout="wide"))
    assert panel.methods == ("SVM/ROS", "kNN/ROS", "SVM/none", "kNN/none")


@pytest.mark.parametrize(
    ("header", "row", "per_repeat"),
    [
        ("dataset", "rep{r}_fold{f}", [3]),
        ("repeat,fold", "{r},{f}", [3]),
        ("seed,fold", "{r},{f}", [3]),
        ("", "Fold {i}", None),
        ("fold", "{i}", None),
        ("seed", "{i}", None),
        ("seed,fold", "42,{i}", None),
    ],
)
def test_folds_are_never_data_sets(header, row, per_repeat, read):
    lines = [row.format(i=i, r=i // 3, f=i % 3) + f",0.{i}1,0.{i}2" for i in range(6)]
    (panel,) = select(read("\n".join([header + ",A,B", *lines])))
    assert (panel.datasets, panel.folds.shape) == (("results",), (1, 2, 6))
    assert np.array_equal(panel.folds_per_repeat, per_repeat)


@pytest.mark.parametrize("names", ["A,B,C,D", "d,k,m,n", "A,Model,System,d"])
def test_methods_with_whole_scores(names, read):
    scores = read(f"dataset,{names}\na,1,2,3,4\nb,2,5,4,7\nc,9,1,8,3\n")
    assert scores.levels("method") == names.split(",")


def test_a_row_of_means_under_any_name(read):
    frame = pd.DataFrame(np.random.default_rng(0).random((9, 3)).round(3), list("abcdefghi"))
    for name in ("Gemiddelde", ""):
        text = pd.concat([frame, frame.mean().round(3).to_frame(name).T]).to_csv()
        assert read(text).levels("dataset") == list("abcdefghi")
    # A data set may well lie in the middle where all methods move together.
    rows = [f"d{i},{x},{x + 0.01:.2f},{x + 0.02:.2f}" for i, x in enumerate([0.3, 0.9, 0.3, 0.5])]
    assert len(read("\n".join(["dataset,A,B,C", *rows])).levels("dataset")) == 4


def test_scalers_are_methods_and_test_functions_are_data_sets(read):
    methods = ["None", "Std", "MinMax", "RF_split2", "RF_split5", "Variance", "MaxEntropy"]
    datasets = ["CEC2017_F1", "CEC2017_F2", "CEC2017_F3", "page_rank", "word count"]
    frame = pd.DataFrame(np.random.default_rng(0).uniform(0.7, 0.9, (5, 7)), datasets, methods)
    for part in (frame, frame.iloc[:3, 3:5]):
        scores = read(part.to_csv())
        assert (scores.levels("method"), scores.levels("dataset")) == (list(part), list(part.index))


IN_DOUBT = {
    "methods or metrics": wide("dataset,A,B,MSE,MAE,RMSE", "{d},{a},{b},1,2,3"),
    "two tables": wide("dataset,A,B") + wide("dataset,A,B", "{d},{b},{a}"),
    "two tables side by side": wide("dataset,A,B,,dataset,C,D", "{d},{a},{b},,{d},{b},{a}"),
    "deviation or method": wide("dataset,A,A_std,B,B_std", "{d},{a},{b},{b},{a}"),
    "false mean": wide("dataset,A,B,Mean", "{d},{a},{b},1.{n}"),
    "a column without a name": wide("dataset,A,B,", "{d},{a},{b},{n}"),
    "a row that was run again": long("dataset,method,acc").replace("\n", "\nzoo,B,3\n", 1),
    "a row without a method": long("dataset,method,acc") + "\nzoo,,3",
    "an unknown counter": long("dataset,method,Exp,acc", "{d},{m},{fold},{x}", TWO),
    "folds under bare numbers": wide(",A,,B,\ndataset,1,2,1,2", "{d},{a},{a},{b},{b}"),
    "numbered columns": long("dataset,method,1,2", "{d},{m},{x},{x}"),
    "the same in all folds": wide(
        "dataset,X,fold,A,B", "{d},{mean},1,{a},{b}\n{d},{mean},2,{a},{b}"
    )
    .replace("2,91.5,90.1", "2,92.5,91.1")
    .replace("1,91.5,90.1", "1,90.5,89.1"),
    "a curve": long("dataset,method,iteration,acc", "{d},{m},{fold}00,{x}", (-9, 0)),
}


@pytest.mark.parametrize("text", IN_DOUBT.values(), ids=IN_DOUBT)
def test_a_doubt_is_asked_about_and_a_choice_settles_it(text, write, answers, matrix, clean):
    panels = (
        select(scores, by=["metric", *scores.conditions])[0] for scores in answers(write(text))
    )
    assert clean in [
        pd.DataFrame(p.values, p.datasets, p.methods).round(9).to_dict() for p in panels
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (wide("").lstrip(), "Line 1 holds numbers. Is it the header"),
        (wide("dataset,A,A"), "'A' names both column 2 and column 3"),
        (wide("dataset,A,B", footer="yeast,55,1,54,0"), "decimal comma"),
        (wide("dataset,A,B\nyeast,oops,n/a"), "line 2: 'oops' under A"),
        ("dataset,A,B,C\na,x,.1,.2\nb,y,.2,.3\nc,.1,.5,.2", "line 2: 'x' under A"),
        (long("dataset,method,acc") + "\nzoo,C,oops", "line 8: 'oops' under acc"),
        (long("dataset,method,acc") + "\nzoo,B,3", "line 7 and 8 both hold zoo, B"),
    ],
)
def test_faults_are_named_by_place(text, message, read):
    with pytest.raises(InputError, match=message):
        read(text)


def test_what_was_found_and_left_out_is_told(read):
    assert read(LAYOUTS["summary rows"]).found[:1] == (
        "Found 2 methods (A, B) on 3 data sets (iris, wine, zoo).",
    )
    assert "Avg." in read(LAYOUTS["summary rows"]).found[1]
    assert "averaged" in read(LAYOUTS["long, plain repeats"]).notes[0]


def test_a_plain_table_ends_all_guessing(read):
    scores = read("Model,Mean,n_train,A_std\nSVM,1,2,3\nAvg,4,5,6\n", plain=True)
    assert scores.levels("method") == ["Mean", "n_train", "A_std"]
    assert scores.levels("dataset") == ["SVM", "Avg"]
