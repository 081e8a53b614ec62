package api

import "wb/core"

// Spending and budgets.
var (
	UsageShow    = Endpoint[core.UsageQuery, core.UsageReport]{"GET", "/usage", "Show tokens and cost by session, task and version"}
	BudgetList   = Endpoint[core.None, core.List[core.Budget]]{"GET", "/budgets", "List budgets"}
	BudgetSet    = Endpoint[core.BudgetSet, core.Budget]{"POST", "/budgets", "Set a budget"}
	BudgetRemove = Endpoint[core.BudgetRef, core.Budget]{"POST", "/budgets/remove", "Remove a budget"}
)

// Workspace files.
var (
	FileShow = Endpoint[core.FileRef, core.File]{"GET", "/sessions/{id}/files", "List a folder or read a file of a session's"}
	FileSave = Endpoint[core.FileSave, core.File]{"POST", "/sessions/{id}/files", "Save a file of a session's"}
)

// Moving in and out. A core.TransferRow stands for any number of them, one a line.
var (
	Import       = Endpoint[core.TransferRow, core.ImportResult]{"POST", "/import", "Import rows, given as JSON Lines"}
	ImportDryRun = Endpoint[core.TransferRow, core.ImportResult]{"POST", "/import/dry-run", "Say what importing those rows would do"}
	Export       = Endpoint[core.None, core.TransferRow]{"GET", "/export", "Export versions, tasks and decisions as JSON Lines"}
)
