package core

import (
	"context"
	"strings"
	"time"
)

// VersionService holds the use cases of versions.
type VersionService struct{ engine *engine }

// List gives every version, in delivery order.
func (s VersionService) List(ctx context.Context, actor Actor, _ None) (List[Version], error) {
	return readWithSkeleton(ctx, s.engine, actor, "list versions", func(tx *tx, k *skeleton) (List[Version], error) {
		versions, err := tx.versionsWithProgress(k)
		for i := 0; err == nil && i < len(versions); i++ {
			err = tx.presentVersion(&versions[i])
		}
		return sequenced(tx, wholeList(versions), err)
	})
}

// Show gives a version with its progress, critical path, ETA and release notes.
func (s VersionService) Show(ctx context.Context, actor Actor, in Ref) (Version, error) {
	version, err := s.withProgress(ctx, actor, in)
	if err != nil || version.Progress.Accepted == 0 {
		return version, err
	}
	// In a read of its own, since the skeleton's lock holds up every screen.
	version.Notes, err = read(ctx, s.engine, actor, mayRead, "read a version", func(tx *tx) (string, error) { return tx.releaseNotes(version) })
	return version, err
}

func (s VersionService) withProgress(ctx context.Context, actor Actor, in Ref) (Version, error) {
	return readWithSkeleton(ctx, s.engine, actor, "read a version", func(tx *tx, k *skeleton) (Version, error) {
		version, err := tx.findVersion(in.ID)
		if err != nil {
			return Version{}, err
		}
		counts, err := tx.Tasks.Counts()
		if err != nil {
			return Version{}, err
		}
		tx.forecast(version, counts, k)
		err = tx.presentVersion(version)
		return *version, err
	})
}

// Add creates a planned version.
func (s VersionService) Add(ctx context.Context, actor Actor, in VersionAdd) (Version, error) {
	return write(ctx, s.engine, actor, mayPlan, "add a version", in, func(tx *tx) (Version, error) {
		version, err := tx.newVersion(in)
		if err != nil {
			return version, err
		}
		return version, tx.addVersion(version, in.Before)
	})
}

// Edit changes a planned version's goal or due day.
func (s VersionService) Edit(ctx context.Context, actor Actor, in VersionEdit) (Version, error) {
	_, err := write(ctx, s.engine, actor, mayPlan, "edit a version", in, func(tx *tx) (None, error) {
		version, err := tx.versionFor("edit", in.ID)
		if err != nil {
			return None{}, err
		}
		if err := fillVersion(version, in); err != nil {
			return None{}, err
		}
		tx.emitVersion(version, "edited")
		return None{}, tx.Versions.Update(*version)
	})
	if err != nil {
		return Version{}, err
	}
	return s.withProgress(ctx, actor, Ref{ID: in.ID})
}

// Release closes a version that holds no open task.
func (s VersionService) Release(ctx context.Context, actor Actor, in Ref) (Version, error) {
	return write(ctx, s.engine, actor, mayJudge, "release a version", in, func(tx *tx) (Version, error) {
		version, err := tx.versionFor("release", in.ID)
		if err != nil {
			return Version{}, err
		}
		version.Status, version.Release, version.CriticalPath = VersionReleased, new(tx.stamp()), []TaskID{}
		tx.emitVersion(version, "released")
		tx.notify(Notice{Kind: NoticeRelease, Subject: version.ID, Title: clip(version.Goal, maxSummaryChars)})
		return *version, tx.Versions.Update(*version)
	})
}

func (tx *tx) newVersion(in VersionAdd) (version Version, err error) {
	version = Version{Status: VersionPlanned, CreatedAt: tx.now, CriticalPath: []TaskID{}}
	if version.ID, err = cleanName("version", in.Name); err != nil {
		return version, err
	}
	err = fillVersion(&version, VersionEdit{Goal: &in.Goal, Due: &in.Due})
	return version, err
}

func fillVersion(version *Version, in VersionEdit) error {
	if err := set(&version.Goal, in.Goal, "the goal", cleanText); err != nil {
		return err
	}
	return set(&version.Due, in.Due, "due", func(field, text string) (string, error) {
		if strings.TrimSpace(text) == "" {
			return "", nil
		}
		day, err := parseDay(field, text, time.UTC)
		return day.Format(time.DateOnly), err
	})
}

func (tx *tx) addVersion(version Version, before string) error {
	if err := tx.actor.require(mayPlan, "add a version"); err != nil {
		return err
	}
	existing, err := tx.Versions.Get(version.ID)
	if err != nil {
		return err
	}
	if existing != nil {
		return Errorf(Conflict, "version %s exists already; see `wb version show %s`", existing.ID, existing.ID)
	}
	if before, err = tx.plannedVersion(before, "plan another before it"); err != nil {
		return err
	}
	tx.emitVersion(&version, "added")
	return tx.Versions.Insert(version, before)
}

func (tx *tx) emitVersion(version *Version, kind string) {
	tx.emit(Event{Kind: "version." + kind, Subject: version.ID, Summary: version.Goal})
}

func (tx *tx) findVersion(name string) (*Version, error) {
	name = strings.TrimSpace(name)
	version, err := tx.Versions.Get(name)
	if err == nil && version == nil {
		err = Errorf(NotFound, "there is no version %q; see `wb version list`, or create it with `wb version add`", clip(name, maxNameChars))
	}
	return version, err
}

// plannedVersion gives the proper spelling of a version that can still change, or "" for a blank name.
func (tx *tx) plannedVersion(name, action string) (string, error) {
	if strings.TrimSpace(name) == "" {
		return "", nil
	}
	version, err := tx.findVersion(name)
	if err == nil {
		err = version.requirePlanned(action)
	}
	if err != nil {
		return "", err
	}
	return version.ID, nil
}

func (tx *tx) versionsWithProgress(k *skeleton) ([]Version, error) {
	versions, err := tx.Versions.List()
	if err != nil {
		return nil, err
	}
	counts, err := tx.Tasks.Counts()
	for i := range versions {
		tx.forecast(&versions[i], counts, k)
	}
	return versions, err
}

// forecast fills in what a version's tasks say of it.
func (tx *tx) forecast(version *Version, counts map[string]TaskCounts, k *skeleton) {
	path := k.criticalPaths()[version.ID]
	version.Progress = counts[version.ID]
	version.CriticalPath, version.CriticalPathLength, version.ETA = append([]TaskID{}, path.first...), path.length, path.eta
	if version.Status == VersionPlanned && version.Due != "" {
		now := tx.localNow()
		version.Late = max(now.Format(time.DateOnly), version.ETA.In(now.Location()).Format(time.DateOnly)) > version.Due
	}
}
