package demo

import (
	"slices"
	"strings"

	"wb/core"
)

// The sample project is a search service for research papers. Its plans are listed in the order
// in which the story applies them.

func firstRelease(due string) core.Plan {
	return version("v0.9", "Search English papers", due,
		task("schema", "", "Design the paper schema", "store/", "Title, authors, abstract and sections survive a round trip"),
		task("extract", "schema", "Extract text from PDFs", "ingest/", "Two-column pages come out in reading order"),
		task("index", "schema", "Build the inverted index", "index/", "50,000 papers index in under 10 minutes"),
		task("rank", "extract index", "Rank results with BM25", "rank/", "Scores match the reference implementation to 4 places"),
		task("endpoint", "rank", "Serve the search endpoint", "api/", "Paged results; a bad query is a 400 with its position"),
		task("baseline", "rank", "Record a relevance baseline", "evals/", "One command prints nDCG@10 for the English queries"),
	)
}

func secondRelease(due string) core.Plan {
	return version("v1.0", "Search Chinese as well as English", due,
		task("tokenizer", "", "Make the tokenizer pluggable", "text/", "English results do not change"),
		task("segment", "tokenizer", "中文分词与用户词典", "text/zh/", "单字词、双字词都能搜到；词典改动无需重启"),
		task("parser", "tokenizer", "Parse mixed-language queries", "query/", `A query such as "图神经网络" AND transformer keeps its phrase whole`),
		task("reindex", "segment", "Reindex without downtime", "index/", "No search fails while the index is swapped"),
		task("highlight", "segment", "Highlight matches in snippets", "api/snippet/", "A highlight never splits a character"),
		task("evaluate", "reindex parser", "中文检索评测", "evals/zh/", "nDCG@10 与英文基线相差不超过 0.03"),
		task("load", "", "Load-test at 200 queries a second", "evals/load/", "p99 stays under 150 ms for 10 minutes"),
		task("pinyin", "", "Search by pinyin", "text/pinyin/", "shenjing wangluo finds 神经网络"),
		task("guide", "parser", "Write the query syntax guide", "docs/", "Every example runs in a test"),
		task("gate", "evaluate highlight load", "Run the release checklist", "docs/release/", "Each item has its evidence"),
	)
}

func thirdRelease(due string) core.Plan {
	return version("v1.1", "Find papers by meaning", due,
		task("model", "", "Compare embedding models", "evals/embed/", "Recall, size and speed for three models, in one table"),
		task("vectors", "model", "Add a vector index", "index/vector/", "Recall@50 of at least 0.95 against exact search"),
		task("terms", "model", "中英术语对照表", "text/terms/", "覆盖最常见的 2,000 个术语"),
		task("hybrid", "vectors terms", "Blend keyword and vector scores", "rank/", "No query set scores below keywords alone"),
		task("similar", "hybrid", "Suggest similar papers", "api/similar/", "Ten suggestions in under 100 ms"),
	)
}

func chores() core.Plan {
	return core.Plan{Tasks: []core.PlanTask{
		task("runners", "", "Cache modules in CI", ".ci/", "A warm run takes under 3 minutes"),
		task("ligatures", "", "Expand ligatures in PDF text", "ingest/", `"ﬁlter" is found by "filter"`),
		task("flaky", "", "Fix the flaky shutdown test", "api/server/", "It passes 500 times in a row"),
		task("logs", "", "清理过期的抓取日志", "ops/", "只保留最近 30 天"),
	}}
}

func version(name, goal, due string, tasks ...core.PlanTask) core.Plan {
	for i := range tasks {
		tasks[i].Version = name
	}
	return core.Plan{Versions: []core.VersionAdd{{Name: name, Goal: goal, Due: due}}, Tasks: tasks}
}

func task(key, needs, title, path, criteria string) core.PlanTask {
	t := core.PlanTask{Key: key, TaskAdd: core.TaskAdd{Title: title, Criteria: criteria, Needs: strings.Fields(needs), Paths: []string{path}}}
	if checked(key) {
		t.Check = "test"
	}
	return t
}

// checked reports whether a task has a check, and so a diff in sample.
func checked(key string) bool {
	return slices.Contains([]string{"segment", "parser", "model", "flaky"}, key)
}
