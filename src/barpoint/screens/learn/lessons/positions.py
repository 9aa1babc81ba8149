"""Each lesson's positions, as an XGID and its answer. `python -m tools.puzzles.lessons` chooses them."""

POSITIONS = {
    "opening": (
        "-b----E-C---eE---c-e----B-:0:0:1:42:0:0:0:0:10 8/4 6/4",
        "-a--a-E-C---dEa--c-e----B-:0:0:1:64:0:0:0:0:10 24/14*",
        "-b----E-C---eE---b-db---B-:0:0:1:44:0:0:0:0:10 13/5(2)",
    ),
    "points": (
        "-b----E-CB--cD-aab-db---A-:0:0:1:43:0:0:0:0:10 9/5 8/5",
        "-b----E-C---cF-a-c-d--b-A-:0:0:1:42:0:0:0:0:10 8/4 6/4",
        "-b---BD-BBA-cB-aab-bbb-AA-:0:0:1:31:0:0:0:0:10 10/7 8/7",
    ),
    "anchors": (
        "-aaB--D-C---dD---c-d--bAA-:0:0:1:43:0:0:0:0:10 24/20 23/20",
        "-a----E-D---fD---b-d--bAA-:0:0:1:32:0:0:0:0:10 24/21 23/21",
        "-b-DBBC------B----cdBc-ab-:0:0:1:62:0:0:0:0:10 13/5",
    ),
    "hitting": (
        "-aa--BE-C--AdB---bbd-a--AA:0:0:1:11:0:0:0:0:10 bar/21*",
        "-a---aE-D---bD-a-bbdb--A-A:0:0:1:21:0:0:0:0:10 bar/23 6/5*",
        "-aBDBBB-Ab---B-----cbbbc--:0:0:1:32:0:0:0:0:10 8/3",
    ),
    "blitz": (
        "-a-a--F-D---bD---cbdb-A---:0:0:1:52:0:0:0:0:10 8/3*/1*",
        "aBaB-BB-B--AdB-a-c-eA---A-:0:0:1:42:0:0:0:0:10 8/2*",
        "cBB-CAB-AA--b----b-dd-BA--:0:0:1:51:0:0:0:0:10 8/3 4/3",
    ),
    "priming": (
        "-c---BDBAB--aB--Acbbbb--A-:0:0:1:32:0:0:0:0:10 13/8",
        "a-ABBBBC----A--------aBea-:0:0:1:32:0:0:0:0:10 7/2",
        "--B-bBC-BB--bB----bebb--B-:0:0:1:11:0:0:0:0:10 24/22(2)",
    ),
    "holding": (
        "-BBABBC--A--b-----b-Bbccc-:0:0:1:62:0:0:0:0:10 9/3 6/4",
        "-BCbBbC-a---b----bacB-bAAA:0:0:1:43:0:0:0:0:10 bar/18*",
        "--BCCCB-----a-b--b-bBcbc--:0:0:1:55:0:0:0:0:10 20/10(2)",
    ),
    "backgame": (
        "----aBC-B-bA-Aa-bcbd--BBAA:0:0:1:53:0:0:0:0:10 bar/20 23/20",
        "-a-B-CB-C----A---b-dBccBb-:0:0:1:63:0:0:0:0:10 8/2 5/2",
        "---CABBA----------abdceCC-:0:0:1:64:0:0:0:0:10 24/18*/14",
    ),
    "race": (
        "--CBBBB-B---b---c-bcBbab--:0:0:1:55:0:0:0:0:10 20/10(2)",
        "-ABDBAB--AA-A------becb-a-:0:0:1:44:0:0:0:0:10 12/4 10/6 9/5",
        "-DDBAA-------------a--aci-:0:0:1:52:0:0:0:0:10 5/off 2/off",
    ),
    "bearing_in": (
        "--B-B-EcBB-B-----a-bbbbab-:0:0:1:65:0:0:0:0:10 11/6 11/5",
        "-BAcCCBBB-----------bbdbb-:0:0:1:64:0:0:0:0:10 8/4 8/2",
        "bBBCBCB-----b----b-dcb----:0:0:1:63:0:0:0:0:10 6/3 6/off",
    ),
    "cube": (
        "-aa-BBBBB---bC---bbcbA-bA-:0:0:1:00:0:0:0:0:10 double",
        "---BABB--CA-b-c-bcDbba----:0:0:-1:D:0:0:0:0:10 take",
        "a---BAC-BA---B--Ab-ccbbCb-:0:0:-1:D:0:0:0:0:10 pass",
    ),
    "score": (
        "-AbBBBBBA-A-d---abBbbb----:0:0:1:00:2:5:0:7:10 double",
        "--Ba-CCaC---bB---cbfB-----:0:0:1:00:5:2:0:7:10 roll",
        "-----bDBBa--bD-a-b-cbbBA--:0:0:-1:D:5:3:0:7:10 pass",
    ),
}
