"""Distributions, intervals, comparisons and confusions, as `score` gives them."""

import math
import random
import statistics

from support import CommandTest, headline

SPEAKERS = ("id", "speaker", "text")


def damaged(errors, size=10):
    return " ".join(["x"] * errors + ["a"] * (size - errors))


class Statistics(CommandTest):
    def reference(self, segments, speakers):
        return self.tsv("ref.tsv", *((f"u{n + 1}", f"s{n % speakers}", damaged(0))
                                     for n in range(segments)), header=SPEAKERS)

    def system(self, name, errors):
        """None stands for a missing segment."""
        return self.tsv(f"{name}.tsv", *((f"u{n}", damaged(count))
                                         for n, count in enumerate(errors, 1) if count is not None))

    def noisy(self, name, segments):
        chance = random.Random(name)
        return self.system(name, [chance.randrange(6) for _ in range(segments)])

    def assert_close(self, found, expected):
        for one, other in zip(found, expected, strict=True):
            self.assertAlmostEqual(one, other, 6)

    def test_segment_rates_stand_apart_from_the_pooled_rate(self):
        reference = self.tsv("ref.tsv", ("u1", "0.5", "a"), ("u2", "2", "a a"),
                             ("u3", "2.5", "a a a a"), ("u4", "", damaged(0)), ("u5", "1", ""),
                             header=("id", "duration", "text"))
        hypothesis = self.texts("hyp.tsv", "x", "x a", "x a a a", damaged(1), "x")
        result = self.json("score", reference, hypothesis)
        system = result["systems"][0]
        rates = [1, 0.5, 0.25, 0.1]
        self.assertEqual(headline(result)["rate"], 5 / 17)
        self.assertEqual(system["distribution"]["segments"], 4)
        self.assert_close(
            [system["distribution"]["wer"][key] for key in ("mean", "sd", "q1", "median", "q3")],
            [statistics.mean(rates), statistics.stdev(rates),
             *statistics.quantiles(rates, method="inclusive")])
        self.assertEqual([(axis["rho"], axis["segments"])
                          for axis in system["correlation"].values()], [(-1, 4), (-1, 3)])
        bins = {axis: [(b["up_to"], b["segments"], b["word_errors"], b["wer"]) for b in found]
                for axis, found in system["bins"].items()}
        self.assertEqual(bins["length"], [(0, 1, 1, None), (1, 1, 1, 1), (2, 1, 1, 0.5),
                                          (5, 1, 1, 0.25), (10, 1, 1, 0.1)])
        self.assertEqual(bins["duration"], [(1, 2, 2, 2), (2, 1, 1, 0.5), (5, 1, 1, 0.25)])

    def test_few_speakers_get_a_t_interval_and_a_floor_on_p(self):
        files = (self.reference(200, 5), self.system("a", [1, 2, 3, 4, 5] * 40),
                 self.system("b", [0] * 200), "--unit", "speaker")
        result = self.json("score", *files)
        reach = 2.776445 * math.sqrt(0.025 / 5)
        self.assert_close(headline(result)["ci95"], [0.3 - reach, 0.3 + reach])
        self.assertEqual([result["intervals"][key] for key in ("method", "unit", "clusters")],
                         ["cluster-robust t", "speaker", 5])
        pair, = result["comparisons"]
        self.assert_close([pair["delta"], *pair["ci95"]], [0.3, 0.3 - reach, 0.3 + reach])
        self.assertEqual((pair["p"], pair["test"], pair["wins"]),
                         (1 / 16, "exact", {"speaker": {"a": 0, "b": 5, "ties": 0}}))
        printed = " ".join(self.run_program("score", *files, "--full").stdout.split())
        self.assertIn("cannot go below 0.0625", printed)
        self.assertIn("Each speaker's own interval is by segment", printed)
        self.assertNotIn("for these speakers only", printed)

    def test_the_seed_alone_decides_the_resamples(self):
        files = (self.reference(1500, 9), self.noisy("a", 1500), self.noisy("b", 1500))
        first = self.json("score", *files, "--threads", 1)
        for threads in (2, 7):
            self.assertEqual(self.json("score", *files, "--threads", threads), first)
        self.assertEqual(headline(self.json("score", *files[:2])), headline(first))
        self.assertNotEqual(headline(self.json("score", *files, "--seed", 2)), headline(first))
        printed = " ".join(self.run_program("score", *files, "--full").stdout.split())
        self.assertIn("percentile bootstrap by segment", printed)
        self.assertIn("for these speakers only", printed)
        self.assertNotIn("under 30 units", printed)
        self.assertIn("under 30 units", " ".join(
            self.run_program("score", self.reference(1500, 60), files[1],
                             "--full").stdout.split()))

    def test_a_group_has_the_interval_that_it_would_have_alone(self):
        rows = [(f"u{n + 1}", f"s{n % 40}", "zyx"[n % 7 % 3], damaged(0)) for n in range(300)]
        files = (self.tsv("ref.tsv", *rows, header=("id", "speaker", "genre", "text")),
                 self.noisy("a", 300))
        for unit in ((), ("--unit", "speaker")):
            groups = self.json("score", *files, "--by", "genre", *unit)["systems"][0]["groups"]
            self.assertEqual(len(groups["genre"]), 3)
            for group in groups["genre"]:
                where = f"--where=genre={group['name']}"
                alone = headline(self.json("score", *files, where, *unit))
                self.assertEqual(group["words"]["ci95"], alone["ci95"])

    def varied_rows(self, segments):
        """Speaker, genre, duration, reference and two hypotheses. Many references recur."""
        chance = random.Random(segments)
        sizes = [chance.randrange(9) for _ in range(segments)]
        return [(chance.randrange(45), chance.choice("xyz"), str(chance.randint(1, 90) / 10),
                 damaged(0, size), *(damaged(chance.randint(0, size + 1), size) for _ in "ab"))
                for size in sizes]

    def figures(self, rows, *options, names="ab", prefix="s"):
        """Ids number the rows, so another order also renames them."""
        self.tsv("ref.tsv", *((f"u{n}", f"{prefix}{row[0]}", *row[1:4])
                              for n, row in enumerate(rows)),
                 header=("id", "speaker", "genre", "duration", "text"))
        for name, column in (("a", 4), ("b", 5)):
            self.tsv(f"{name}.tsv", *sorted((f"u{n}", row[column]) for n, row in enumerate(rows)
                                            if (name, row[2]) != ("b", "0.7")))
        result = self.json("score", "ref.tsv", *(f"{name}.tsv" for name in names), "--by", "genre",
                           *options)
        pairs = [{**pair, "wins": pair["wins"]["genre"]} for pair in result["comparisons"]]
        return pairs, {system["name"]: [system["groups"]["genre"], *(
            system[key] for key in ("stages", "distribution", "correlation", "bins"))]
            for system in result["systems"]}

    def test_the_order_of_rows_and_their_names_move_no_figure(self):
        for segments, options in ((20, ()), (1500, ()), (1500, ("--unit", "speaker")),
                                  (200, ("--profile", "basic"))):
            with self.subTest(segments=segments, options=options):
                rows = self.varied_rows(segments)
                pairs, systems = self.figures(rows, *options)
                self.assertLess(*pairs[0]["ci95"])
                random.Random(1).shuffle(rows)
                renamed = [(44 - row[0], *row[1:]) for row in rows]
                self.assertEqual(self.figures(renamed, *options, prefix="t"), (pairs, systems))

    def test_other_systems_and_their_order_move_no_interval(self):
        rows = self.varied_rows(300)
        (pair,), systems = self.figures(rows)
        (mirrored,), swapped = self.figures(rows, names="ba")
        self.assertEqual(swapped, systems)
        self.assertEqual(mirrored["p"], pair["p"])
        self.assert_close([-end for end in reversed(mirrored["ci95"])], pair["ci95"])
        self.assertEqual(self.figures(rows, names="b")[1]["b"], systems["b"])
        self.write("c.tsv", self.read("a.tsv").replace("x x", "a x"))
        among_three = self.figures(rows, names="cab")[0][-1]
        self.assertEqual((among_three["ci95"], among_three["p"]), (pair["ci95"], pair["p"]))

    def test_segments_that_are_empty_on_both_sides_are_no_units(self):
        for segments in (12, 80):
            rows = [row for row in self.varied_rows(segments) if row[3]]
            (pair,), systems = self.figures(rows)
            (padded_pair,), padded = self.figures(rows + [(50, "x", "1", "", "", "")] * 40)
            self.assertEqual((padded_pair["ci95"], padded_pair["p"]), (pair["ci95"], pair["p"]))
            self.assertEqual(padded["a"][1][-1]["words"], systems["a"][1][-1]["words"])

    def test_no_interval_comes_from_under_five_units_with_words(self):
        def intervals(value):
            if isinstance(value, list):
                return [found for item in value for found in intervals(item)]
            return [found for key, item in value.items()
                    for found in ([item] if key.endswith("ci95") else intervals(item))
                    ] if isinstance(value, dict) else []

        rows = [(n, "x", "1", damaged(0), damaged(n), damaged(n // 2)) for n in range(5)]
        silence = [(n, "x", "1", "", "x" * (n % 2), "") for n in range(5, 45)]
        for unit in ((), ("--unit", "speaker")):
            for chosen, given in ((rows[:4], False), (rows[:4] + silence, False), (rows, True)):
                found = intervals(list(self.figures(chosen, "--profile", "basic", *unit)))
                self.assertEqual({ends is not None for ends in found}, {given})
        self.assertEqual(set(intervals(list(self.figures(rows[:4] * 20, "--unit", "speaker")))),
                         {None})

    def test_no_p_of_rho_or_of_mapsswe_comes_from_under_five(self):
        for count, given in ((4, False), (5, True)):
            (pair,), systems = self.figures([(0, "x", "1", damaged(0, n), damaged(n - 1, n),
                                              damaged(0, n)) for n in range(2, count + 2)])
            self.assertEqual(pair["mapsswe"]["stretches"], count)
            self.assertEqual(pair["mapsswe"]["p"] is not None, given)
            length = systems["a"][3]["length"]
            self.assertEqual(length["rho"], 1)
            self.assertAlmostEqual(length["p"], 2 / math.factorial(5) if given else None)

    def test_identical_systems_tie(self):
        self.write("twin.tsv", self.read(self.noisy("a", 60)))
        result = self.json("score", self.reference(60, 2), "a.tsv", "twin.tsv")
        pair, = result["comparisons"]
        self.assertEqual([pair[key] for key in ("delta", "ci95", "p", "p_holm", "common")],
                         [0, [0, 0], 1, 1, None])
        self.assertEqual((pair["mapsswe"]["z"], pair["mapsswe"]["p"]), (0, 1))
        self.assertEqual([system["rank"] for system in result["systems"]], [1, 1])

    def test_ranking_baseline_and_holm(self):
        files = (self.reference(6, 2), self.system("mid", [1, 1, 1, 1, 0, 0]),
                 self.system("best", [0] * 6), self.system("worst", [2] * 6))
        result = self.json("score", *files)
        self.assertEqual([place["name"] for place in result["ranking"]], ["best", "mid", "worst"])
        self.assertEqual([(p["a"], p["b"], p["p"], p["p_holm"]) for p in result["comparisons"]],
                         [("mid", "best", 1 / 8, 1 / 8), ("mid", "worst", 1 / 32, 3 / 32),
                          ("best", "worst", 1 / 32, 3 / 32)])
        against = self.json("score", *files, "--baseline", "best")["comparisons"]
        self.assertEqual([(p["a"], p["b"], p["p_holm"]) for p in against],
                         [("mid", "best", 1 / 8), ("worst", "best", 1 / 16)])
        self.refused("score", *files, "--baseline", "nobody", naming=["nobody"], status=2)

    def test_missing_segments_get_a_second_comparison(self):
        files = (self.reference(6, 3), self.system("a", [None, 1, 1, 1, 1, 1]),
                 self.system("b", [2, 2, 2, 2, 2, 2]))
        for unit, clusters, p in (((), 5, 1 / 16), (("--unit", "speaker"), 3, 1 / 4)):
            pair, = self.json("score", *files, *unit)["comparisons"]
            common = pair["common"]
            self.assert_close([pair["delta"], common["delta"]], [0.05, -0.1])
            self.assertEqual([common[key] for key in ("segments", "clusters", "p", "p_holm")],
                             [5, clusters, p, p])
        printed = " ".join(self.run_program("score", *files, "--full").stdout.split())
        self.assertIn("both systems have", printed)

    def test_systems_with_no_segment_in_common(self):
        pair, = self.json("score", self.reference(2, 2), self.system("a", [1, None]),
                          self.system("b", [None, 1]))["comparisons"]
        self.assertEqual([pair["common"][key] for key in ("segments", "delta", "ci95", "p")],
                         [0, None, None, None])

    def test_no_resamples_leave_differences_and_ranks(self):
        result = self.json("score", self.reference(4, 2), self.system("a", [2] * 4),
                           self.system("b", [1] * 4), "--resamples", 0)
        pair, = result["comparisons"]
        self.assertEqual([pair[key] for key in ("delta", "ci95", "p", "p_holm", "mapsswe")],
                         [0.1, None, None, None, None])
        self.assertEqual((result["intervals"], headline(result)["ci95"]), (None, None))
        self.assertEqual([system["rank"] for system in result["systems"]], [2, 1])

    def test_choices_in_the_reference_rule_out_mapsswe(self):
        pair, = self.json("score", self.texts("ref.tsv", "{ a / b } c", "d"), "--nist",
                          self.texts("a.tsv", "a c", "x"),
                          self.texts("b.tsv", "b c", "d"))["comparisons"]
        self.assertEqual((pair["mapsswe"], pair["p"]), (None, 1))

    def test_confusions(self):
        self.run_program("score", self.texts("ref.tsv", "a cat", "=e cat b", "q"),
                         self.texts("hyp.tsv", "a hat", "hat b", "q z"), "--out", "out")
        rows = self.rows("out/confusions.csv")
        found = {unit: [(row["edit"], row["ref"], row["hyp"], row["count"], row["example_id"])
                        for row in rows if row["unit"] == unit] for unit in ("word", "char")}
        self.assertEqual(found["word"], [
            ("substitution", "'=e", "hat", "1", "u2"), ("substitution", "cat", "hat", "1", "u1"),
            ("deletion", "cat", "", "1", "u2"), ("insertion", "", "z", "1", "u3")])
        self.assertEqual(sum(int(row[3]) for row in found["char"]), 1 + 4 + 2)
        self.assertIn(("insertion", "U+0020"), [(r["edit"], r["hyp_codepoints"]) for r in rows])

    def test_the_report_and_confusions_are_the_same_for_any_threads_and_place(self):
        files = (self.reference(700, 3), self.noisy("a", 700))
        self.run_program("score", *files, "--threads", 1, "--out", "one")
        self.run_program("score", *(self.folder / name for name in files), "--threads", 7,
                         "--out", "seven")
        for name in ("report.html", "confusions.csv"):
            self.assertEqual(self.read(f"one/{name}"), self.read(f"seven/{name}"))
        words = [row for row in self.rows("one/confusions.csv") if row["unit"] == "word"]
        self.assertEqual([int(row["count"]) for row in words], [self.read("a.tsv").count("x ")])
