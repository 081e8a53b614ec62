package core

import "errors"

// errOpenTasks stands for a refusal that is costly to word, since it names the tasks.
var errOpenTasks = errors.New("the version holds open tasks")

// permitOnVersion refuses a verb that the actor may not use on the version, whose Progress must be filled in.
func (tx *tx) permitOnVersion(verb string, v *Version) error {
	need := map[string]access{"edit": mayPlan, "release": mayJudge, "land": mayOwn}[verb]
	if err := tx.actor.require(need, verb+" a version"); err != nil {
		return err
	}
	switch verb {
	case "edit":
		return v.requirePlanned("edit it")
	case "release":
		if err := v.requirePlanned("release it again"); err != nil || v.Progress.Accepted == v.Progress.Total {
			return err
		}
		return errOpenTasks
	}
	merged, err := tx.Checks.AnyMerged(integrationBranch(v.ID))
	if err == nil && !merged {
		err = Errorf(Conflict, "wb has merged no work into %s, so there is nothing to land", integrationBranch(v.ID))
	}
	return err
}

// requirePlanned refuses a version that can no longer change. action completes "you cannot …".
func (v *Version) requirePlanned(action string) error {
	if v.Status == VersionReleased {
		return Errorf(Conflict, "%s is released, so you cannot %s; plan new work in a later version", v.ID, action)
	}
	return nil
}

func (tx *tx) presentVersion(v *Version) error {
	for _, verb := range []string{"edit", "release", "land"} {
		switch err := tx.permitOnVersion(verb, v); {
		case err == nil:
			v.Verbs = append(v.Verbs, verb)
		case CodeOf(err) == Internal && !errors.Is(err, errOpenTasks):
			return err
		}
	}
	return nil
}

// versionFor finds a version, with its progress, on which the actor may use a verb.
func (tx *tx) versionFor(verb, name string) (*Version, error) {
	version, err := tx.findVersion(name)
	if err != nil {
		return nil, err
	}
	counts, err := tx.Tasks.Counts()
	if err != nil {
		return nil, err
	}
	version.Progress = counts[version.ID]
	if err := tx.permitOnVersion(verb, version); !errors.Is(err, errOpenTasks) {
		return version, err
	}
	open, err := tx.Tasks.IDs(TaskFilter{Version: version.ID, Statuses: openStatuses()})
	if err != nil {
		return nil, err
	}
	return nil, Errorf(Conflict, "%s still holds open tasks (%d: %s); accept, cancel or move them first", version.ID, len(open), clip(joinIDs(open, ", "), 120))
}
