package org.starwright.studio.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.starwright.api.ProjectOptions;

class SavingTest {
    @TempDir
    Path temporary;

    private Path root;
    private ProjectFolder folder;

    @BeforeEach
    void makeFolder() throws IOException {
        root = Files.createDirectory(temporary.resolve("project"));
        folder = new ProjectFolder(root);
    }

    private Change change() {
        return new Change(new ModelFiles(folder, ProjectOptions.DEFAULT));
    }

    @Test
    void anEditGoesToTheFileThatHoldsItsObjectInThatFilesEncoding() throws IOException {
        Files.writeString(root.resolve("starwright.yaml"), "include: more.yaml\ntables: { a: { rows: [{ x: 1 }] } }\n");
        Path more = Files.writeString(
                root.resolve("more.yaml"), "\uFEFFtables:\r\n  b: # é\r\n    from: a\r\n", StandardCharsets.UTF_16LE);
        Files.setPosixFilePermissions(more, PosixFilePermissions.fromString("rw-------"));
        List<Revision> revisions =
                change().put(List.of("tables", "b", "key"), "x").revisions();
        Revision.save(revisions);
        assertThat(revisions).hasSize(1);
        assertThat(Files.readString(more, StandardCharsets.UTF_16LE))
                .isEqualTo("\uFEFFtables:\r\n  b: # é\r\n    from: a\r\n    key: x\r\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(more)))
                .isEqualTo("rw-------");
    }

    @Test
    void aFileThatChangedSinceItWasReadIsLeftAlone() throws IOException {
        Path model = Files.writeString(root.resolve("starwright.yaml"), "description: one\n");
        Change change = change().put(List.of("description"), "mine");
        Files.writeString(model, "description: theirs\n");
        assertThatThrownBy(() -> Revision.save(change.revisions())).hasMessageContaining("nothing was saved");
        assertThat(model).hasContent("description: theirs");
        assertThat(root.toFile().list()).containsExactly("starwright.yaml");
    }

    @Test
    void nothingIsWrittenOutsideTheProject() throws IOException {
        Path outside = Files.createDirectory(temporary.resolve("outside"));
        Files.createSymbolicLink(root.resolve("data"), outside);
        Files.createSymbolicLink(root.resolve("dangling.csv"), outside.resolve("absent.csv"));
        for (String name : List.of(
                "../x.csv",
                "a/../../x.csv",
                "..\\x.csv",
                outside + "/x.csv",
                "data/x.csv",
                "data/new/x.csv",
                "dangling.csv")) {
            assertThatThrownBy(() -> folder.inside(name)).as(name).hasMessageContaining("outside the project");
        }
        assertThatThrownBy(() -> upload("x.csv", "a")).hasMessageContaining("outside the project");
        assertThat(outside).isEmptyDirectory();

        Files.writeString(outside.resolve("more.yaml"), "tables: { a: { rows: [{ x: 1 }] } }\n");
        Files.writeString(root.resolve("starwright.yaml"), "include: data/more.yaml\n");
        assertThatThrownBy(
                        () -> change().put(List.of("tables", "a", "key"), "x").revisions())
                .hasMessageContaining("outside the project");
    }

    @Test
    void anUploadIsADataFileAndReplacesNone() {
        assertThat(upload("Käufe 1.csv", "a")).isEqualTo("data/Käufe 1.csv");
        assertThat(upload("Käufe 1.csv", "a")).isEqualTo("data/Käufe 1.csv");
        assertThatThrownBy(() -> upload("Käufe 1.csv", "b")).hasMessageContaining("exists already");
        for (String name : List.of("../x.csv", "driver.jar", "starwright.yaml", ".x.csv", "*.csv", "")) {
            assertThatThrownBy(() -> upload(name, "a")).hasMessageContaining("cannot be uploaded");
        }
        assertThat(root.resolve("data").toFile().list()).containsExactly("Käufe 1.csv");
        assertThat(root.resolve("data/Käufe 1.csv")).hasContent("a");
    }

    @Test
    void rowsAreAddedInAFilesOwnLayoutAndStayText() {
        String text = "sep=;\r\nSpellings\r\nNote;Code;Value\r\n\"old\";DE;D";
        assertThat(DelimitedText.read(text, ",;", List.of("value", "code"))
                        .orElseThrow()
                        .with(List.of(Map.of("value", "=1+1", "code", "DE"), Map.of("value", "a;\"b\"", "code", "AT"))))
                .isEqualTo(text + "\r\n;DE;\" =1+1\"\r\n;AT;\"a;\"\"b\"\"\"\r\n");
    }

    @Test
    void changesToDifferentLinesAreJoined() {
        assertThat(Diff.merge("a\nb\nc\n", "A\nb\nc\n", "a\nb\nc\nd\n")).contains("A\nb\nc\nd\n");
        assertThat(Diff.merge("a\nb\nc\n", "a\nB\nc\n", "a\nc\n")).isEmpty();
    }

    private String upload(String name, String content) {
        return folder.upload(name, new ByteArrayInputStream(content.getBytes(StandardCharsets.UTF_8)));
    }
}
