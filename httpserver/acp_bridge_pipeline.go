package httpserver

import (
	"maps"
	"net/http"

	"github.com/gin-gonic/gin"

	"wb/core"
	"wb/internal/acpwire"
)

func (a acpRoutes) startPipeline(c *gin.Context) error {
	var asked acpwire.PipelineRequest
	if err := decodeACP(c, &asked); err != nil {
		return err
	}
	in, err := asked.Run(a.acpBridge.Callbacks)
	if err != nil {
		return err
	}
	p, err := a.workbench.Pipelines.Run(c.Request.Context(), actorOf(c), in)
	if err == nil {
		c.JSON(http.StatusOK, acpwire.ReceiptOf(p))
	}
	return err
}

func (a acpRoutes) listPipelines(c *gin.Context) error {
	ctx := c.Request.Context()
	list, err := a.workbench.Pipelines.List(ctx, actorOf(c), core.PipelineList{All: true})
	if err != nil {
		return err
	}
	pipelines := []map[string]any{}
	for _, p := range list.Items {
		if p, err = a.workbench.Pipelines.Show(ctx, actorOf(c), core.Ref{ID: p.UUID}); err != nil {
			return err
		}
		pipelines = append(pipelines, acpwire.PipelineOf(p))
	}
	c.JSON(http.StatusOK, gin.H{"pipelines": pipelines})
	return nil
}

func (a acpRoutes) pipeline(c *gin.Context) (core.Pipeline, error) {
	p, err := a.workbench.Pipelines.Show(c.Request.Context(), actorOf(c), refOf(c))
	return p, notFoundAs("pipeline not found", err)
}

func (a acpRoutes) showPipeline(c *gin.Context) error {
	p, err := a.pipeline(c)
	if err != nil {
		return err
	}
	wire := acpwire.PipelineOf(p)
	if p.Talk != nil {
		wire["transcript"] = acpwire.TranscriptOf(p)
	}
	c.JSON(http.StatusOK, wire)
	return nil
}

func (a acpRoutes) steerPipeline(c *gin.Context) error {
	var asked struct {
		Message string `json:"message"`
		// FromStep counts from 0.
		FromStep       int    `json:"from_step"`
		PromptOverride string `json:"prompt_override"`
	}
	p, err := a.pipeline(c)
	if err != nil {
		return err
	}
	if err := decodeACP(c, &asked); err != nil {
		return err
	}
	ctx, actor, pipelines, id, extra := c.Request.Context(), actorOf(c), a.workbench.Pipelines, p.UUID, gin.H{}
	switch c.Param("verb") {
	case "cancel":
		p, err = pipelines.Cancel(ctx, actor, core.Ref{ID: id})
	case "pause":
		p, err = pipelines.Pause(ctx, actor, core.Ref{ID: id})
	case "resume":
		p, err = pipelines.Resume(ctx, actor, core.Ref{ID: id})
	case "inject":
		p, err = pipelines.Inject(ctx, actor, core.PipelineInject{ID: id, Text: asked.Message})
	case "rerun":
		p, err = pipelines.Rerun(ctx, actor, core.PipelineRerun{ID: id, From: new(asked.FromStep + 1), Prompt: asked.PromptOverride})
		extra["rerun_from"] = id
	default:
		err = core.Errorf(core.NotFound, "not found; a pipeline takes cancel, pause, resume, inject and rerun")
	}
	if err != nil {
		return err
	}
	wire := acpwire.PipelineOf(p)
	maps.Copy(wire, extra)
	c.JSON(http.StatusOK, wire)
	return nil
}
