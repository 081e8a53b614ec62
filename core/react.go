package core

// reactions are the features that move on by what a transaction did. Each sees every event of it
// once, its own too, and must cost next to nothing for a kind that it does not care about.
func reactions() []func(*tx, Event) error {
	return []func(*tx, Event) error{
		(*tx).advanceChecks,
		(*tx).advanceUsage,
		(*tx).advanceDispatches,
		(*tx).advanceRuns,
		(*tx).advancePipelines,
		(*tx).advanceSchedules,
		(*tx).advanceSpecs,
		(*tx).advanceChannels,
		(*tx).advanceTopics,
	}
}

// finish lets features react and notices be routed, until neither leaves the other anything to do.
func (tx *tx) finish() error {
	for seen := 0; ; {
		err := tx.asSystem(func() error {
			for all := reactions(); seen < len(tx.events); seen++ {
				for _, react := range all {
					if err := react(tx, tx.events[seen]); err != nil {
						return err
					}
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		if err := tx.finishRouting(); err != nil || seen == len(tx.events) {
			return err
		}
	}
}

// asSystem runs do as wb itself, so that what follows from an action is not put down to its author.
func (tx *tx) asSystem(do func() error) error {
	actor := tx.actor
	defer func() { tx.actor = actor }()
	tx.actor = system()
	return do()
}
