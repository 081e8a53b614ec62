package demo

import (
	"time"

	"wb/core"
)

// The sample team. Each session is named for its job.
const (
	person   = core.OwnerName
	planner  = "planner"
	reviewer = "reviewer"
	indexer  = "indexer"
	api      = "api"
	evals    = "evals"
	fixer    = "t24"
	desk     = "front-desk"
)

const day = 24 * time.Hour

// The story's text names tasks by id. Ids follow the order of the plans: T-1 to T-6 in v0.9, T-7
// to T-16 in v1.0, T-17 to T-21 in v1.1, then the chores and what is imported.

func (s *stage) shipFirstRelease() {
	s.start(planner, core.RoleController)
	s.converse(person, planner, "I want to search our paper library from one box. English first; plan the smallest useful release.", func() {
		s.apply(planner, firstRelease(s.date(-14*day)))
	}, `I planned **v0.9** as six tasks.

1. T-1 fixes the schema that everything else reads.
2. T-2 (PDF text) and T-3 (the index) own different folders, so they can run side by side.
3. T-4 joins them, then T-5 serves it and T-6 measures it.

Two executors would keep this moving.`)
	s.start(indexer, core.RoleExecutor)
	s.start(api, core.RoleExecutor)

	s.ago(23 * day)
	s.finish(indexer, "schema", "Added store/paper.go and its migration. go test ./store passes (14 tests).", "Ran the tests and loaded 200 real papers.")
	s.ago(21 * day)
	s.finish(api, "extract", "Pages are split into columns by their gaps. 48 of 50 samples read in order; both misses are scans.", "Read ten extracted papers beside their PDFs.")
	s.finish(indexer, "index", "Postings are delta-coded. 50,000 papers index in 6m40s.", "Rebuilt the index from nothing: 6m52s.")
	s.ago(19 * day)
	s.finish(indexer, "rank", "Added BM25 with field weights. All 120 reference scores match.", "Ran go test ./rank; checked three scores by formula.")
	s.ago(17 * day)
	s.start(evals, core.RoleExecutor)
	s.finish(api, "endpoint", "GET /search pages by cursor. go test ./api passes (22 tests). Not load-tested.", "Paged through 3,000 results with no repeat or gap.")
	s.finish(evals, "baseline", "make eval prints nDCG@10 = 0.71 over 150 queries.", "Ran make eval twice: 0.71 both times.")
	s.ago(15 * day)
	s.release("v0.9")
}

func (s *stage) beginSecondRelease() {
	s.ago(12 * day)
	s.converse(person, planner, "下一个版本要支持中文检索，效果不能比英文差。语义搜索放到再下一个版本。", func() {
		s.apply(planner, secondRelease(s.date(5*day)))
		s.apply(planner, thirdRelease(s.date(26*day)))
	}, `已排好两个版本：

| 版本 | 目标 | 任务 |
|---|---|---|
| **v1.0** | 中文检索 | T-7 至 T-16 |
| **v1.1** | 语义搜索 | T-17 至 T-21 |

“不比英文差”写成了 T-12 的验收标准：nDCG@10 与英文基线相差不超过 0.03。`)
	s.start(reviewer, core.RoleDeputy)
	s.start(desk, core.RoleLiaison)
	s.apply(person, chores())
	s.importOldWork()
	s.setBudgets()

	s.ago(9 * day)
	s.finish(indexer, "tokenizer", "Tokenizer is now an interface. All 150 English queries give the same results.", "Compared make eval before and after: identical.")
	s.ago(7 * day)
	implement := s.chooseSegmenter()
	s.ago(6 * day)
	s.claim(indexer, "segment")
	s.report(indexer, "segment", "已接入分词器和用户词典，go test ./text/zh 通过（18 项）。")
	s.reject("segment", "单字词搜不到：搜“熵”没有结果。")
	s.report(indexer, "segment", "单字也写入索引，补了 6 项测试；索引增大 11%。")
	s.accept("segment", "搜“熵”得到 212 篇；改词典后无需重启即生效。")
	implement()
	s.ago(4 * day)
	s.finish(api, "runners", "Modules and the build cache are kept between runs: 2m10s warm.", "Watched two runs: 7m cold, 2m14s warm.")
	s.ago(2 * day)
	s.converse(person, planner, "Drop pinyin search. Nobody in the lab types that way.", func() {
		s.cancel("pinyin", "The person dropped it: nobody types queries in pinyin.")
	}, "Cancelled T-14. Nothing depended on it, so the rest of **v1.0** is unchanged.")
}

func (s *stage) workToday() {
	s.ago(7 * time.Hour)
	s.claim(api, "parser")
	s.report(api, "parser", "Phrases, AND, OR and NOT work across scripts, with full-width quotes too. go test ./query passes (41 tests).",
		s.upload(api, "queries.log"))
	s.claim(planner, "ligatures")
	s.report(planner, "ligatures", "Text is normalised to NFKC on the way in. Old papers need the reindex in T-10.")

	s.ago(300 * time.Minute)
	s.claim(evals, "model")
	s.report(evals, "model", "The medium model is within 0.01 of the large one's recall, at five times its speed.")
	s.startInWorktree("flaky", fixer)

	s.ago(215 * time.Minute)
	s.converse(reviewer, api, "T-11 is ready. Please take it.", func() {
		s.claim(api, "highlight")
		s.report(api, "highlight", "Matches are wrapped in <mark>. go test ./api/snippet passes (9 tests).")
	}, "Reported T-11. Each result now has a `snippet`, with its matches marked. It waits for review.")

	s.ago(155 * time.Minute)
	s.report(fixer, "flaky", "The test now waits longer for the server to stop. It passes.")

	s.ago(100 * time.Minute)
	s.look()
	s.converse(planner, reviewer, "Please check T-9 and T-11.", func() {
		s.reject("highlight", "A snippet is cut at 160 bytes, in the middle of 网. Cut by characters.")
		s.note(reviewer, "parser", "Ran the tests and 30 queries from the search log. Ready to accept.")
	}, "- **T-9** holds, and is ready to accept.\n- **T-11** went back. The snippet is cut by bytes:\n\n"+
		"```go\nsnippet := text[start : start+160] // Splits 网 in two.\n```\n\nIts tests are all in English, so they could not see this.")
	s.converse(reviewer, evals, "T-13 is ready. Please take it.", func() {
		s.claim(evals, "load")
		s.block(evals, "load", "Staging has 2 GB of memory and the index needs 6.")
	}, "T-13 is **blocked**. The index does not fit in staging's memory, so a run there would measure swapping.\n\nI have no latency figure yet.")

	s.ago(65 * time.Minute)
	s.converse(reviewer, indexer, "The evaluation waits for T-10. Please take it next.", func() {
		s.claim(indexer, "reindex")
		s.progress(indexer, "reindex", "31,000 of 58,000 papers are in the new index.", "3h")
	}, "Started T-10. The new index is built beside the old one, and `index/current` is swapped in one rename.\n\nAbout three hours to go.")
	s.progress(api, "highlight", "Cutting by characters now; adding Chinese cases.", "2h")

	s.ago(55 * time.Minute)
	s.askThePerson()
	s.writeSpecs()
	s.addSchedules()
	s.runPipelines()

	s.ago(8 * time.Minute)
	s.converse(person, desk, "Will v1.0 ship on time?", nil, `It can, but wb has **no ETA** for it, since T-12 and T-16 have none.

- Accepted: T-7 and T-8
- Reported, *not yet accepted*: T-9
- Under way: T-10, and T-11 after a rejection
- **Blocked:** T-13 needs a staging machine with 6 GB`)
	s.converse(person, planner, "What do you need from me?", nil, `Besides the open cards, two things:

1. **Accept or reject T-23.** I did it myself, so I cannot. To check it, run `+"`go test ./ingest -run Ligature`"+`.
2. **A larger staging machine** for T-13. The release checklist waits for it.`)
}

// acceptWithNoBridge leaves an integration pending, since the sample's bridge has gone for good.
func (s *stage) acceptWithNoBridge() {
	s.orders.Close()
	act(s, s.wb.Tasks.Accept, s.actors[person], core.TaskAccept{ID: s.ids["model"], AcceptTerms: core.AcceptTerms{Evidence: "Read the table; the medium model it is."}})
}
