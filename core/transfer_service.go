package core

// TransferService holds the use cases of transfers.
type TransferService struct{ engine *engine }

// TransferTable stores transfers.
type TransferTable interface{}
