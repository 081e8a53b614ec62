package httpserver

import (
	"io"
	"net/http"
	"path"

	"github.com/gin-gonic/gin"

	"wb/core"
)

func (a acpRoutes) shareFile(c *gin.Context) error {
	// A form of this size is held in memory, and leaves no file on the server.
	const withForm = acpMaxBytes + 64<<10
	c.Request.Body = http.MaxBytesReader(c.Writer, c.Request.Body, withForm)
	if err := c.Request.ParseMultipartForm(withForm); err != nil {
		return unreadableBody(err)
	}
	content, about, err := c.Request.FormFile("file")
	if err != nil {
		return unreadable{core.Errorf(core.Invalid, "the form has no part called file")}
	}
	defer func() { _ = content.Close() }()
	if about.Size > acpMaxBytes {
		return core.Errorf(core.TooLarge, "the file is over the limit of 3 MiB")
	}
	data, err := io.ReadAll(content)
	if err != nil {
		return err
	}
	file, err := a.workbench.Runs.ShareFile(c.Request.Context(), actorOf(c), core.FileShare{Name: about.Filename, Agent: c.Request.FormValue("agent"), Data: data})
	if err == nil {
		c.JSON(http.StatusOK, describeShared(file))
	}
	return err
}

func describeShared(file core.SharedFile) gin.H {
	return gin.H{"filename": file.Name, "path": file.Path, "size": file.Size}
}

func (a acpRoutes) listFiles(c *gin.Context) error {
	shared, err := a.workbench.Runs.SharedFiles(c.Request.Context(), actorOf(c), core.None{})
	if err != nil {
		return err
	}
	files, folder := []gin.H{}, ""
	for _, file := range shared {
		files, folder = append(files, describeShared(file)), path.Dir(file.Path)
	}
	c.JSON(http.StatusOK, gin.H{"files": files, "upload_dir": folder})
	return nil
}

func (a acpRoutes) downloadFile(c *gin.Context) error {
	data, err := a.workbench.Runs.SharedBytes(c.Request.Context(), actorOf(c), refOf(c))
	if err == nil {
		c.Header("Content-Disposition", "attachment")
		c.Data(http.StatusOK, "application/octet-stream", data)
	}
	return notFoundAs("not found", err)
}

func (a acpRoutes) deleteFile(c *gin.Context) error {
	_, err := a.workbench.Runs.UnshareFile(c.Request.Context(), actorOf(c), refOf(c))
	if err == nil {
		c.JSON(http.StatusOK, gin.H{"status": "deleted", "filename": c.Param("id")})
	}
	return notFoundAs("not found", err)
}
