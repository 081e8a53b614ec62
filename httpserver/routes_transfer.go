package httpserver

import "wb/internal/api"

func (s *server) transferRoutes() []route {
	w := s.workbench
	return []route{
		serve(s, api.UsageShow, w.Usage.Show),
		serve(s, api.BudgetList, w.Usage.Budgets),
		serve(s, api.BudgetSet, w.Usage.SetBudget),
		serve(s, api.BudgetRemove, w.Usage.RemoveBudget),

		serve(s, api.FileShow, w.Files.Show),
		serve(s, api.FileSave, w.Files.Save),

		streamed(api.Import, s.importWith(w.Transfers.Import)),
		streamed(api.ImportDryRun, s.importWith(w.Transfers.DryRun)),
		streamed(api.Export, s.export),
	}
}
