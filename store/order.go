package store

import "wb/core"

type orders struct{ *conn }

const selectOrders = "SELECT serial, settled, body, result FROM orders WHERE "

func orderFields(o *core.StoredOrder) []any {
	return []any{&o.Serial, &o.Settled, asJSON{&o.Order}, asJSON{&o.Result}}
}

func (s orders) Get(id string) (*core.StoredOrder, error) {
	return one(s.conn, orderFields, selectOrders+"id = ?", id)
}

func (s orders) Unsettled(bridge string, after int64) ([]core.StoredOrder, error) {
	return all(s.conn, orderFields, selectOrders+"bridge = ? AND NOT settled AND serial > ? ORDER BY serial", bridge, after)
}

func (s orders) Insert(order core.Order) error {
	return s.exec("INSERT INTO orders (id, bridge, settled, body) VALUES (?, ?, false, ?)", order.ID, order.Bridge, asJSON{order})
}

func (s orders) Settle(id string, result *core.OrderResult) error {
	return s.exec("UPDATE orders SET settled = true, result = ?, body = json_remove(body, '$.message.text', '$.session.instructions', '$.file.text') WHERE id = ? AND NOT settled", asJSON{result}, id)
}

func (s orders) NextSerial() (int64, error) {
	return scalar[int64](s.conn, "SELECT coalesce(max(serial), 0) + 1 FROM orders")
}

func (s orders) SettleAll() error {
	return s.exec("UPDATE orders SET settled = true WHERE NOT settled")
}

func (s orders) ForgetFile(id string) error {
	return s.exec("UPDATE orders SET result = json_remove(result, '$.details.file.file.text', '$.details.file.file.entries') WHERE id = ?", id)
}
