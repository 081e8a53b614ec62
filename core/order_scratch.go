package core

import "cmp"

// ScratchOrder asks a bridge for a folder in which its agents may work, which it makes if need be.
type ScratchOrder struct {
	// Folder is a plain name.
	Folder string `json:"folder"`
	// Put is written into the folder, and Remove is the name of a file to delete from it.
	Put    *Attachment `json:"put,omitempty"`
	Remove string      `json:"remove,omitempty"`
}

// ScratchResult answers a ScratchOrder.
type ScratchResult struct {
	// Path is the folder's, on the bridge's machine.
	Path string `json:"path"`
}

func (tx *tx) learnOfScratch(order *StoredOrder, result OrderResult) error {
	folder := ""
	if result.Outcome == OrderDone && result.Details.Scratch != nil {
		folder = result.Details.Scratch.Path
	}
	if order.Scratch.Folder == sharedFolder {
		return tx.learnOfSharedFile(order.Scratch, folder)
	}
	return tx.enterScratch(order.ID, folder, cmp.Or(result.Why, "the bridge said "+string(result.Outcome)))
}
