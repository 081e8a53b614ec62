package store

import (
	"time"

	"wb/core"
)

type bridges struct{ *conn }

func bridgeColumns(b *core.Bridge) columns {
	return columns{{"name", &b.ID}, {"status", &b.Status}, {"since", millis{&b.StatusAt}}, {"alarm_at", millis{&b.AlarmAt}}, {"hello", asJSON{&b.BridgeHello}}}
}

func (s bridges) List() ([]core.Bridge, error) {
	return all(s.conn, fieldsOf(bridgeColumns), "SELECT "+namesOf(bridgeColumns)+" FROM bridges ORDER BY name")
}

func (s bridges) Put(bridge core.Bridge) error {
	return s.replaceRow("bridges", bridgeColumns(&bridge))
}

func (s bridges) NextAlarm() (time.Time, error) {
	return earliest(s.conn, "SELECT min(alarm_at) FROM bridges WHERE alarm_at != 0")
}
