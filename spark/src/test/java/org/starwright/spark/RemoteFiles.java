package org.starwright.spark;

import java.net.URI;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** Local folders under another scheme, which the engine must reach through Hadoop as it does HDFS. */
public final class RemoteFiles extends RawLocalFileSystem {
    @Override
    public String getScheme() {
        return "remote";
    }

    @Override
    public URI getUri() {
        return URI.create("remote:///");
    }

    @Override
    public void setPermission(Path path, FsPermission permission) {
        // Hadoop would start a process for each file.
    }
}
