@import org.starwright.studio.diagram.Box
@import org.starwright.studio.diagram.Diagram
@import org.starwright.studio.diagram.Layout
@param Diagram diagram
@param String label
@param boolean arrows = true
!{Layout layout = diagram.layout();}
<div class="diagram ${layout.size().y() > 1000 ? "large" : ""} ${layout.size().x() > 1700 ? "wide" : ""}" tabindex="0" role="group" aria-label="${label}">
  <svg viewBox="0 0 ${layout.size().x()} ${layout.size().y()}" width="${layout.size().x()}" height="${layout.size().y()}">
    <defs><marker id="tip" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L8 4L0 8z"></path></marker></defs>
    @for(Layout.Route route : layout.routes())
      <path class="route" d="${route.path()}" data-from="${route.arrow().from()}" data-to="${route.arrow().to()}" marker-end="${arrows ? "url(#tip)" : "none"}"></path>
    @endfor
    @for(int index = 0; index < diagram.boxes().size(); index++)
      !{Box box = diagram.boxes().get(index);}
      <a class="box ${box.style()}" href="${box.link()}" data-box="${index}" transform="translate(${layout.corners().get(index).x()} ${layout.corners().get(index).y()})">
        <title>${box.title()}</title>
        <rect width="${box.width()}" height="${box.height()}" rx="6"></rect>
        <text class="title" x="${Box.PADDING}" y="${Box.LINE_HEIGHT + 2}">${Box.shortened(box.title())}</text>
        @for(int line = 0; line < box.lines().size(); line++)
          <text x="${Box.PADDING}" y="${(line + 2) * Box.LINE_HEIGHT + 2}">${Box.shortened(box.lines().get(line))}</text>
        @endfor
      </a>
    @endfor
  </svg>
</div>
