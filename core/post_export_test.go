package core

import "context"

// SendDue sends the posts that are due by the workbench's clock. It is for a workbench that is not Run.
func (s ChannelService) SendDue(ctx context.Context) error {
	c := &courier{engine: s.engine}
	for again := true; again; {
		again = false
		for _, post := range c.firstPosts(ctx) {
			if post.DueAt.After(c.now()) {
				continue
			}
			if err := c.send(ctx, post.ID); err != nil {
				return err
			}
			again = true
		}
	}
	return nil
}
